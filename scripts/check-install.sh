#!/usr/bin/env bash
# Installs gridref outside the checkout, from `npm pack` and from a git URL, and plays a game on each.
# The git URL gives what is committed. Where SQLite has to be compiled, this takes several minutes.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT

expect() {
  curl -sSf "${@:2}" | tee "$scratch/answer" >/dev/null
  grep -qaF -- "$1" "$scratch/answer" || { echo "Expected $1 from ${*:2}" >&2 && exit 1; }
}

check() {
  mkdir "$scratch/$1" && cd "$scratch/$1"
  echo '{"private": true, "allowScripts": {"better-sqlite3": true}, "scarfSettings": {"enabled": false}}' >package.json
  npm install "$2"
  node_modules/.bin/gridref serve --port 0 --host 127.0.0.1 --db game.db --game examples >log &
  server=$!
  for _ in $(seq 300); do grep -q Listening log && break || sleep 0.1; done
  url=$(grep -om1 'http://127.0.0.1:[0-9]*' log | head -n 1)

  expect '"playing"' "$url/v1/boxed-in/games" -d '{"level": "starter/1"}'
  game=$url/v1/games/$(node -p "JSON.parse(fs.readFileSync(0)).id" <"$scratch/answer")
  expect '"key":"d"' "$game/hint"
  expect '"won"' "$game/moves" -d '{"moves": "d"}'
  expect PNG "$game/board?format=png"
  expect swagger-ui "$url/docs"
  expect SwaggerUIBundle "$url/docs/swagger-ui-bundle.js"
  expect makeMoves "$url/openapi.json"
  expect '<title>' "$url/"
  expect 'YOUR STRATEGY' "$url/starters/client.py"
  expect 'Your first client' "$url/guide/"
  expect PNG "$url/guide/images/play.png"

  expect '"ice"' "$url/v1/ice/games" -d '{}'
  game=$url/v1/games/$(node -p "JSON.parse(fs.readFileSync(0)).id" <"$scratch/answer")
  expect '"solved"' "$game/hint"
  grep -q GameModule "node_modules/gridref/$(node -p "require('gridref/package.json').types")"

  kill "$server" && wait "$server"
  server=
  echo "Installed from $1: it plays a game, loads an added one and serves Swagger UI and the guide."
}

(cd "$checkout" && npm pack --pack-destination "$scratch" >/dev/null)
check tarball "$scratch"/gridref-*.tgz
check git "git+file://$checkout"
