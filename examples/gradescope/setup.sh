#!/usr/bin/env bash
# Gradescope runs this once, to build the image. It needs gridref-VERSION.tgz, from `npm pack`, beside it.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
node_releases=https://nodejs.org/dist/latest-v24.x

tarballs=("$root"/source/gridref-*.tgz)
if [[ ${#tarballs[@]} -ne 1 || ! -f ${tarballs[0]} ]]; then
  echo 'The zip must hold one gridref-VERSION.tgz, beside setup.sh.' >&2
  exit 1
fi

# Add what the clients need: default-jdk-headless for Java, libcurl4-openssl-dev for C.
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
  build-essential ca-certificates curl python3

# Ubuntu's own Node is too old.
mkdir -p "$root/node"
cd "$root/node"
curl -fsSL "$node_releases/SHASUMS256.txt" | grep 'linux-x64\.tar\.gz$' >checksum
read -r _ archive <checksum
curl -fsSLO "$node_releases/$archive"
sha256sum --check checksum
tar -xzf "$archive" --strip-components=1 --no-same-owner
rm "$archive" checksum
export PATH="$root/node/bin:$root/gridref/node_modules/.bin:$PATH"

# Only root may read gridref, or npm's copy of it: its solver and built-in player would do a student's work.
install -d -m 700 "$root/gridref"
chmod go-rwx "$root/source"
cd "$root/gridref"
# SQLite's install script has to run; Swagger UI's, which reports the install, does not.
echo '{"allowScripts": {"better-sqlite3": true, "@scarf/scarf": false}}' >package.json
SCARF_ANALYTICS=false npm install --no-audit --no-fund --cache .npm "${tarballs[0]}"

# A missing or faulty assignment should fail this build, and not a student's submission. `gridref check` needs none.
cd "$root/source"
if grep -q '^gridref check' run_autograder; then exit 0; fi
own=()
for file in levels/*; do [[ -f $file ]] && own+=(--levels "$file"); done
for file in games/*.{js,cjs,mjs}; do [[ -f $file ]] && own+=(--game "$file"); done
gridref grade assignment.yaml "${own[@]}" --out /dev/null -- true
