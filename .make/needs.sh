#!/bin/sh
# needs.sh check GROUP...     say what is missing and fail; installs nothing
# needs.sh install GROUP...   install what is missing, saying so
# needs.sh packages GROUP...  print every Debian package of those groups
set -eu
cd "$(dirname "$0")/.."

tools=$PWD/tests/.tools
PATH=$tools/bin:$PATH:/usr/sbin:/sbin
oldest_node=20
oldest_libwebsockets=4.1

# Group, Debian package, and a command that succeeds if it is there, however it was installed.
table() {
    cat <<'TABLE'
build  gcc                 program ${CC:-cc}
build  make                program make
build  libc6-dev           header stdio.h
build  pkg-config          program ${PKG_CONFIG:-pkg-config}
build  libjansson-dev      library jansson
build  libssl-dev          library libcrypto
build  libpng-dev          library libpng
build  zlib1g-dev          library zlib
build  libyaml-dev         library yaml-0.1
build  libmicrohttpd-dev   library libmicrohttpd
build  libwebsockets-dev   library libwebsockets
build  libsqlite3-dev      library sqlite3
build  libpq-dev           library libpq
build  libqrencode-dev     library libqrencode
build  libcurl4-openssl-dev library libcurl
build  libcairo2-dev       library cairo
build  libpango1.0-dev     library pangocairo
build  esbuild             program esbuild
build  gzip                program gzip
fonts  fontconfig          program fc-list
fonts  fonts-noto-core     has_font_for th
fonts  fonts-noto-cjk      has_font_for ko
test   libcmocka-dev       library cmocka
test   curl                program curl
test   g++                 program g++
test   groff-base          program groff
test   openssl             program openssl
test   python3             program python3
test   postgresql          postgres_server
test   nginx               program nginx
test   caddy               program caddy
test   prometheus          program promtool
test   tiled               program tmxrasterizer
test   poppler-utils       program pdftotext
test   zbar-tools          program zbarimg
test   librsvg2-bin        program rsvg-convert
others firefox-esr         program firefox-esr
others webkit2gtk-driver   program WebKitWebDriver
others xvfb                program xvfb-run
others xauth               program xauth
lint   clang-format        program clang-format
lint   clang-tidy          program clang-tidy
clang  clang               program clang
clang  libclang-rt-dev     clang_runtime
bench  wrk                 program wrk
bench  libboost-graph-dev  test -f /usr/include/boost/graph/astar_search.hpp
media  ffmpeg              program ffmpeg
bench  nginx               program nginx
bench  libnginx-mod-nchan  test -f ${NCHAN_MODULE:-/usr/lib/nginx/modules/ngx_nchan_module.so}
image  buildah             program buildah
image  debootstrap         program debootstrap
image  curl                program curl
deb    dpkg-dev            program dpkg-shlibdeps
chroot debootstrap         program debootstrap
chroot curl                program curl
TABLE
}

program() { command -v "$1"; }
library() { "${PKG_CONFIG:-pkg-config}" --exists "$1"; }
version_of() { "${PKG_CONFIG:-pkg-config}" --modversion "$1"; }
header() { echo "#include <$1>" | ${CC:-cc} -E -; }
has_font_for() { fc-list ":lang=$1" | grep .; }
postgres_server() { program initdb || ls /usr/lib/postgresql/*/bin/initdb; }
clang_runtime() { find "$(clang -print-resource-dir)" -name 'libclang_rt.fuzzer*' | grep .; }
recent_node() { [ "$(node -p 'parseInt(process.versions.node)')" -ge $oldest_node ] && program npm; }
quietly() { "$@" >/dev/null 2>&1 </dev/null; }
wanted() { case " $groups " in *" $1 "*) ;; *) return 1 ;; esac }
stop() { printf '%s\n' "$@" >&2 && exit 1; }

missing_packages() {
    table | while read -r group package probe; do
        if wanted "$group" && ! quietly eval "$probe"; then printf ' %s' "$package"; fi
    done
}

# Installing cannot mend this, since a system has the one version that it has.
refuse_old_libraries() {
    wanted build || return 0
    quietly library "libwebsockets >= $oldest_libwebsockets" ||
        stop "Mazecast needs libwebsockets $oldest_libwebsockets or later, and this system has $(version_of libwebsockets)." \
            "Debian 12 and Ubuntu 24.04 are the oldest releases that have it. On an older one, use Docker."
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_install() {
    quietly program apt-get || stop "Please install what Debian calls: $*"
    [ "$(id -u)" = 0 ] || quietly program sudo || stop "Please run as root: apt-get install $*"
    echo "Installing with apt-get: $*"
    as_root apt-get update -qq || echo "Going on with the package lists at hand." >&2
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=120 "$@"
    stop_new_services "$@"
}

# Debian starts the servers that it installs, some open to the network. The tests start their own.
stop_new_services() {
    [ -d /run/systemd/system ] || return 0
    for package; do
        case $package in postgresql | nginx | caddy | prometheus)
            echo "Disabling the $package service, which the package enabled"
            as_root systemctl disable --now "$package" || true
            ;;
        esac
    done
}

# Debian 12 and Ubuntu up to 24.04 have a Node too old for the tests.
install_node() {
    quietly recent_node && return
    packaged=$(apt-cache show --no-all-versions nodejs 2>/dev/null | sed -n 's/^Version: \([0-9]*\).*/\1/p')
    if [ "${packaged:-0}" -ge $oldest_node ] && ! quietly program node; then
        apt_install nodejs npm
        return
    fi
    case $(uname -sm) in
    "Linux x86_64") platform=linux-x64 ;;
    "Linux aarch64") platform=linux-arm64 ;;
    *) stop "Please install Node.js $oldest_node or later, with npm." ;;
    esac
    release=${NODE_MIRROR:-https://nodejs.org/dist}/latest-v22.x
    echo "Installing Node.js from $release into $tools"
    [ -s /etc/ssl/certs/ca-certificates.crt ] || apt_install ca-certificates
    mkdir -p "$tools"
    sum=$(curl -fsSL "$release/SHASUMS256.txt" | grep -- "-$platform.tar.gz\$") ||
        stop "Could not fetch it. Please install Node.js $oldest_node or later, with npm."
    archive=${sum##* }
    (cd "$tools" && curl -fsSLO "$release/$archive" && echo "$sum" | sha256sum --check --quiet &&
        tar -xzf "$archive" --strip-components=1 --no-same-owner && rm "$archive")
    hash -r
}

install_node_modules() {
    quietly npm ls --prefix tests && return
    echo "Installing the tests' npm packages into tests/node_modules"
    npm ci --prefix tests --ignore-scripts --no-audit --no-fund
}

# Ubuntu's Chromium is a snap, which runs in no container and cannot read the tests' files.
install_chromium() {
    [ -z "${CHROMIUM:-}" ] || return 0
    case $(command -v chromium) in "" | /snap/*) ;; *) return 0 ;; esac
    if ! grep -qis '^ID.*ubuntu' /etc/os-release; then
        apt_install chromium fonts-dejavu-core
        return
    fi
    echo "Installing Playwright's Chromium into $tools, and its libraries with apt-get"
    export PLAYWRIGHT_BROWSERS_PATH="$tools/browsers"
    tests/node_modules/.bin/playwright-core install --with-deps --no-shell chromium
    mkdir -p "$tools/bin"
    ln -sf "$(cd tests && node -p 'require("playwright-core").chromium.executablePath()')" \
        "$tools/bin/chromium"
}

action=$1
shift
groups=$*
case $action in
packages)
    table | while read -r group package _; do if wanted "$group"; then echo "$package"; fi; done
    ;;
check)
    missing=$(missing_packages)
    [ -z "$missing" ] || stop "Mazecast cannot be built without (as Debian calls them):$missing" \
        "'make setup' installs them on Debian or Ubuntu, and so does 'make run'."
    refuse_old_libraries
    ;;
install)
    missing=$(missing_packages)
    # shellcheck disable=SC2086 # a list of words
    [ -z "$missing" ] || apt_install $missing
    refuse_old_libraries
    if wanted node || wanted browser; then
        install_node
        install_node_modules
    fi
    if wanted browser; then install_chromium; fi
    ;;
*) stop "usage: needs.sh check|install|packages GROUP..." ;;
esac
