# shellcheck shell=sh
# Runs the entrypoint of Medusa's image, and with CHECKING_POD set checks the backup's files.
# The operator reads "Damaged backup:" and "Volume in use:" in the log. A retry would not help, so they are no failure.

# Medusa leaves each download that fails, and then has no room for the next.
rm -rf "${MEDUSA_TMP_DIR:-/tmp}"/medusa-restore-*
[ -n "$BACKUP_NAME" ] || exit 0

# A new PVC can be bound to a volume that has data. A clone replaces only what an attempt of its own has put there.
mark=/var/lib/cassandra/.clone-mark
if [ -n "$CLONE_MARK" ] && ! grep -qsxF "$CLONE_MARK" "$mark"; then
  find /var/lib/cassandra -name lost+found -prune -o -name '*-Data.db' -print -o -name 'CommitLog-*' -print |
    sed -n '1s/^/Volume in use: /p' | grep . && exit
  echo "$CLONE_MARK" >"$mark" || exit
fi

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
