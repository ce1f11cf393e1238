# shellcheck shell=sh
# Runs the entrypoint of Medusa's image, and with CHECKING_POD set checks the backup's files.
# The operator reads "Damaged backup:" in the log, and a retry would not help, so that is no failure here.

# Medusa leaves each download that fails, and then has no room for the next.
rm -rf "${MEDUSA_TMP_DIR:-/tmp}"/medusa-restore-*
[ -n "$BACKUP_NAME" ] || exit 0

if [ -n "$CHECKING_POD" ] && [ "$CHECKING_POD" = "$POD_NAME" ]; then
  if ! report=$(medusa verify --backup-name="$BACKUP_NAME" --enable-md5-checks); then
    printf '%s\n' "$report" | sed -n 's/^  - /Damaged backup: /p' | head -n 20 | grep .
    exit
  fi
fi

/home/cassandra/docker-entrypoint.sh || exit
[ -n "$CHECKING_POD" ] || exit 0

# The check above takes the store's word for what its objects hold.
crc32='import functools, sys, zlib
print(functools.reduce(lambda crc, block: zlib.crc32(block, crc), iter(lambda: sys.stdin.buffer.read(1 << 20), b""), 0))'
find /var/lib/cassandra -name lost+found -prune -o -name '*-Digest.crc32' -print | while read -r digest; do
  data=${digest%Digest.crc32}Data.db
  sum=$(python3 -c "$crc32" <"$data") || exit
  if [ "$sum" != "$(cat "$digest")" ]; then
    echo "Damaged backup: $data does not match its checksum"
    break
  fi
done
