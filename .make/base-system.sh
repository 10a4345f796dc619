#!/bin/sh
# base-system.sh FOLDER   makes a bare system of this machine's release there, from apt's mirror
set -eu

suite=$(. /etc/os-release && echo "$VERSION_CODENAME")
mirror=$(apt-get indextargets --format '$(REPO_URI)' "Release: $suite" | head -n 1)
[ -n "$mirror" ] || { echo "apt knows no mirror for $suite; run apt-get update" >&2 && exit 1; }
components=main
if grep -q '^ID=ubuntu' /etc/os-release; then components=main,universe; fi
echo "Making a base system of $suite with debootstrap"
PATH=$PATH:/usr/sbin debootstrap --variant=minbase --components=$components "$suite" "$1" "$mirror" >/dev/null
