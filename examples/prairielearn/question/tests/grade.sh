#!/usr/bin/env bash
# PrairieLearn runs this as root, for each submission. It needs assignment.yaml beside it.
set -euo pipefail
root=${GRADE_ROOT:-/grade}
install=${GRADE_INSTALL:-/opt/gridref} # where the Dockerfile put gridref

# How to run a submission. Keep one of these, and name the same file in question.html.
client=(python3 client.py)
# client=(node client.mjs)
# client=(sh -c 'cc client.c -o client -lcurl && ./client')

levels=()
for file in "$root"/tests/levels/*; do [[ -f $file ]] && levels+=(--levels "$file"); done

# The client may change its own folder, but cannot write the results. Nor can it read the assignment, the levels
# or gridref, whose solver and built-in player would do its work for it.
mkdir -p "$root/results" "$root/student"
for folder in "$root/tests" "$root/serverFilesCourse" "$install"; do
  if [[ -d $folder ]]; then chmod go-rwx "$folder"; fi
done
chmod go-w,go+x "$root" "$root/results"
chown -R nobody "$root/student"
cd "$root/student"

# Keep --timeout about 10 s under the timeout in info.json, past which a submission gets nothing.
gridref grade "$root/tests/assignment.yaml" "${levels[@]}" --user nobody --timeout 20 \
  --format prairielearn --out "$root/results/results.json" -- "${client[@]}"
