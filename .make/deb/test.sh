#!/bin/sh
# test.sh PACKAGE   installs it on a bare base system, boots that with no network, and uses it
set -eu
here=$(dirname "$0")
fail() { echo "test-deb: $*" >&2 && exit 1; }
[ "$(id -u)" = 0 ] || fail "making and booting a base system needs root"

system=$(mktemp -d)
trap 'rm -rf --one-file-system "$system"' EXIT
chmod 755 "$system"
"$here/../base-system.sh" "$system"
inside() { DEBIAN_FRONTEND=noninteractive chroot "$system" "$@"; }

# Alone first, so that only what the package asks for is there when its programs run.
cp "$1" "$system/mazecast.deb"
inside apt-get update -qq
inside apt-get install -y -qq --no-install-recommends /mazecast.deb >/dev/null
inside mazecast-server --version
inside mazecast --version
inside apt-get install -y -qq --no-install-recommends systemd curl >/dev/null

cat >"$system/trial" <<'TRIAL'
set -eux
api=http://127.0.0.1:8080/api/v1
ask() { curl --silent --fail --retry 60 --retry-delay 1 --retry-connrefused "$@"; }
maze='{"width": 3, "height": 2, "walls": ["d53", "d56"], "terrain": ["111", "191"], "start": [0, 0], "goals": [[0, 1]]}'
ask $api/solve --data-binary "$maze" | grep '"cost":13'
[ "$(stat -c %u "/proc/$(systemctl show --property MainPID --value mazecast)")" != 0 ]
run=$(mazecast share --width 9 | sed -n 's,^Watch:.*/,,p')

# An upgrade restarts the service with its settings and its runs.
echo MAZECAST_PORT=8081 >>/etc/default/mazecast
dpkg --install /mazecast.deb
ask "http://127.0.0.1:8081/api/v1/runs/$run" >/dev/null

dpkg --purge mazecast
[ "$(systemctl is-active mazecast)" = inactive ]
[ -s /var/lib/mazecast/mazecast.db ]
touch /passed
TRIAL
cat >"$system/etc/systemd/system/trial.service" <<'UNIT'
[Unit]
Requires=multi-user.target
After=multi-user.target
SuccessAction=poweroff-force
FailureAction=poweroff-force
[Service]
Type=oneshot
ExecStart=/bin/sh /trial
StandardOutput=file:/trial.log
UNIT
timeout 300 systemd-nspawn --quiet --directory "$system" --private-network --register=no --keep-unit \
    --console=passive --boot systemd.unit=trial.service || true
[ -e "$system/passed" ] || fail "$(cat "$system/trial.log")"
echo "The package installs, starts at boot without root, solves a maze, upgrades and keeps its runs."
