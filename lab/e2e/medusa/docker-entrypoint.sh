#!/bin/sh
set -eu

CONFIG=/etc/medusa/medusa.ini
LAST_RESTORE=/var/lib/cassandra/.last-restore
# Medusa keeps this file while it works.
BACKUP_RUNNING=/tmp/medusa_backup_in_progress

restore() {
  if [ -z "${BACKUP_NAME:-}" ] || [ -z "${RESTORE_KEY:-}" ]; then
    echo "No restore was asked for"
  elif [ -f "$LAST_RESTORE" ] && [ "$(cat "$LAST_RESTORE")" = "$RESTORE_KEY" ]; then
    echo "This volume has had the restore $RESTORE_KEY"
  else
    python3 -m medusa.service.grpc.restore "$CONFIG" "$RESTORE_KEY"
    # As in the real image, also when Medusa found nothing to restore.
    echo "$RESTORE_KEY" >"$LAST_RESTORE"
  fi
}

# Medusa reads its config once, so after a change this ends and the kubelet starts it again.
# As in the real image, this shell is process 1 and has no trap, so SIGTERM does not end it.
serve() {
  loaded=$(cat "$CONFIG")
  python3 -m medusa.service.grpc.server &
  server=$!
  while kill -0 "$server" 2>/dev/null; do
    [ "$(cat "$CONFIG")" = "$loaded" ] || [ -e "$BACKUP_RUNNING" ] || exit 0
    sleep 5
  done
  wait "$server"
}

case ${MEDUSA_MODE:-} in
  RESTORE) restore ;;
  GRPC) serve ;;
  *)
    echo "MEDUSA_MODE has to be GRPC or RESTORE" >&2
    exit 1
    ;;
esac
