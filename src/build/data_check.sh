# shellcheck shell=sh
# Writes "data" or "empty" to the file $0, or nothing if a volume cannot be read.
report=empty
for volume; do
  for file in "$volume"/*/*/*-Data.db "$volume"/*/*/*/*-Data.db "$volume"/*/*/*/*/*-Data.db; do
    if [ -e "$file" ]; then printf data >"$0"; exit 0; fi
  done
  for directory in "$volume" "$volume"/*; do
    if [ -d "$directory" ] && [ ! -r "$directory" ] && [ "${directory##*/}" != lost+found ]; then report=; fi
  done
done
printf %s "$report" >"$0"
exit 0
