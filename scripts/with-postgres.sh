#!/usr/bin/env bash
# Runs a command with a throw-away PostgreSQL on loopback, named by GRIDREF_TEST_POSTGRES.
# Usage: scripts/with-postgres.sh npm test
# POSTGRES_FLAGS may hold more flags for the server, such as '-c fsync=off'.
set -euo pipefail

bin=$(find /usr/lib/postgresql -name initdb 2>/dev/null | sort -V | tail -n 1 || true)
bin=$(dirname "${bin:-$(command -v initdb)}")
data=$(mktemp -d)
port=$(node -e "const s = net.createServer().listen(0, '127.0.0.1', () => { console.log(String(s.address().port)); s.close(); })")

# PostgreSQL refuses to run as root.
as_owner=()
if [ "$(id -u)" = 0 ]; then
  chown postgres "$data"
  as_owner=(runuser -u postgres --)
fi
pg() { (cd / && "${as_owner[@]}" "$bin/$1" -D "$data" "${@:2}" >/dev/null); }

trap 'pg pg_ctl -m immediate stop || true; rm -rf "$data"' EXIT
pg initdb -U gridref -A trust -E UTF8 --no-sync
pg pg_ctl -w -l "$data/log" -o "-h 127.0.0.1 -p $port -k $data -c max_connections=300 ${POSTGRES_FLAGS:-}" start

GRIDREF_TEST_POSTGRES="postgres://gridref@127.0.0.1:$port/postgres" "$@"
