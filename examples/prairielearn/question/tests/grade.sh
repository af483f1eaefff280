#!/usr/bin/env bash
# PrairieLearn runs this as root, for each submission. It needs assignment.yaml beside it.
set -euo pipefail
root=${GRADE_ROOT:-/grade}
install=${GRADE_INSTALL:-/opt/gridref} # where the Dockerfile put gridref

# How to run a submission. Keep one of these, and name the same file in question.html.
client=(python3 client.py)
# client=() # gridref works it out, in any language that is installed
# client=(node client.mjs)
# client=(sh -c 'cc client.c -o client -lcurl && ./client')

# Your own level files and game modules. Keep whatever a module requires in a subfolder of games.
own=()
for file in "$root"/tests/levels/*; do [[ -f $file ]] && own+=(--levels "$file"); done
for file in "$root"/tests/games/*.{js,cjs,mjs}; do [[ -f $file ]] && own+=(--game "$file"); done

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
status=0
gridref grade "$root/tests/assignment.yaml" "${own[@]}" --user nobody --timeout 20 \
  --format prairielearn --out "$root/results/results.json" -- "${client[@]}" || status=$?

# Status 2 means "not marked". PrairieLearn shows the reason, and counts no attempt, only if this script succeeds.
if [[ $status -eq 2 && -f $root/results/results.json ]]; then exit 0; fi
exit "$status"
