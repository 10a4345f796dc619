#!/bin/sh
# test.sh PACKAGE   installs it on a bare base system, in a chroot, and uses it there
set -eu
here=$(dirname "$0")
fail() { echo "test-deb: $*" >&2 && exit 1; }
[ "$(id -u)" = 0 ] || fail "making a base system needs root"

system=$(mktemp -d) server=
trap '[ -z "$server" ] || kill "$server"; rm -rf --one-file-system "$system"' EXIT
chmod 755 "$system"
"$here/../base-system.sh" "$system"
inside() { DEBIAN_FRONTEND=noninteractive chroot "$system" "$@"; }

# Alone first, so that only what the package asks for is there when its programs run.
cp "$1" "$system/mazecast.deb"
inside apt-get update -qq
inside apt-get install -y -qq --no-install-recommends /mazecast.deb >/dev/null

# A chroot has no init, so the unit's command is started as systemd would: without root, on its own folder.
unit=/lib/systemd/system/mazecast.service
setting() { sed -n "s/^$1=//p" "$system$unit"; }
inside install -d -o nobody "/var/lib/$(setting StateDirectory)"
chroot --userspec=nobody:nogroup "$system" env "$(setting Environment)" MAZECAST_PORT=0 "$(setting ExecStart)" \
    >"$system/server.log" 2>&1 &
server=$!
until address=$(grep -om 1 'http://127.0.0.1:[0-9]*' "$system/server.log"); do
    kill -0 "$server" || fail "$(cat "$system/server.log")"
    sleep 0.1
done
printf 'S.#\n#.#\n#.G\n' >"$system/maze.txt"
curl --silent --data-binary "@$system/maze.txt" "$address/api/v1/solve" | grep -q '"cost":4[,.}]' ||
    fail "the server did not solve the maze"
inside mazecast share --server "$address" /maze.txt >/dev/null
kill "$server"
wait "$server"
server=

inside apt-get install -y -qq --no-install-recommends systemd >/dev/null
inside systemd-analyze verify "$unit"
[ "$(inside systemctl is-enabled mazecast)" = enabled ] || fail "the service would not start at boot"
inside dpkg --purge mazecast >/dev/null
[ -s "$system/var/lib/mazecast/mazecast.db" ] || fail "purging the package deleted the database"
echo "The package installs, enables a valid unit, solves a maze without root and leaves its database."
