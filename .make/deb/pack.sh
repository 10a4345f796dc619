#!/bin/sh
# pack.sh BUILD VERSION   makes BUILD/mazecast_VERSION_ARCH.deb of what `make deb` has staged
set -eu
umask 022
here=$(cd "$(dirname "$0")" && pwd) version=$2
cd "$1/deb"
tree=debian/mazecast

install -D -m 644 "$here/mazecast.service" $tree/lib/systemd/system/mazecast.service
# It may come to hold the API key, and only systemd reads it.
install -D -m 600 "$here/default" $tree/etc/default/mazecast
install -D -t $tree/DEBIAN "$here/postinst" "$here/prerm" "$here/postrm"
echo /etc/default/mazecast >$tree/DEBIAN/conffiles
echo 'activate-noawait ldconfig' >$tree/DEBIAN/triggers
gzip -9n $tree/usr/share/man/man1/*.1

set -- $tree/usr/bin/* $tree/usr/lib/*/*.so."$version"
strip --strip-unneeded "$@"
# dpkg's tools take the package's name and version from these two files.
cp "$here/control" debian/
printf 'mazecast (%s) unstable; urgency=medium\n\n  * Built from source.\n\n -- Mazecast developers <root@localhost>  %s\n' \
    "$version" "$(date -R)" >debian/changelog
dpkg-shlibdeps --warnings=0 "$@"
dpkg-gencontrol -P$tree
dpkg-deb --root-owner-group --build $tree ..
