#!/usr/bin/env bash
# PrairieLearn runs this as root, for each submission.
set -euo pipefail
root=${GRADE_ROOT:-/grade}
install=${GRADE_INSTALL:-/opt/gridref} # where the Dockerfile put gridref

# What the students have written. Keep one of these, and name their files in question.html.
check=(boxed-in .)
# check=(chaser --source .)
# check=(connect-four --game "$root/tests/games/connect-four.js") # with its drivers and solution in games

# Their code cannot write the results. Nor can it read your solution, or gridref, whose own games would do its work for it.
mkdir -p "$root/results" "$root/student"
for folder in "$root/tests" "$root/serverFilesCourse" "$install"; do
  if [[ -d $folder ]]; then chmod go-rwx "$folder"; fi
done
chmod go-w "$root" "$root/results"
cd "$root/student"

# Keep --timeout about 10 s under the timeout in info.json, past which a submission gets nothing.
# For an added game, also leave the time that your solution takes, as it is checked first.
status=0
gridref check "${check[@]}" --user nobody --timeout 110 \
  --format prairielearn --out "$root/results/results.json" || status=$?

# Status 2 means "not marked". PrairieLearn shows the reason, and counts no attempt, only if this script succeeds.
if [[ $status -eq 2 && -f $root/results/results.json ]]; then exit 0; fi
exit "$status"
