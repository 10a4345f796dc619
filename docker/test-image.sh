#!/bin/sh
# Builds the image, runs it and solves a maze through it: with Docker where there is an engine, and
# otherwise with buildah (as root), on a base made from the mirror that apt uses.
set -eu
cd "$(dirname "$0")/.."

image=mazecast-test
scratch=$(mktemp -d)
container='' server=''

fail() { echo "test-image: $*" >&2 && exit 1; }

wait_until() {
    for _ in $(seq 120); do
        if "$@" >/dev/null 2>&1; then return; fi
        sleep 0.5
    done
    fail "gave up waiting for: $*"
}

start_with_docker() {
    trap '[ -z "$container" ] || docker rm --force --volumes "$container"; rm -rf "$scratch"' EXIT
    docker build --file docker/Dockerfile --tag $image ${BASE_IMAGE:+--build-arg BASE_IMAGE} .
    container=$(docker run --detach --read-only --cap-drop ALL --publish 127.0.0.1::8080 $image)
    address=$(docker port "$container" 8080)
    inside() { docker exec "$container" "$@"; }
}

make_base_image() {
    .make/base-system.sh "$scratch/base"
    base=$(buildah from scratch)
    buildah add --quiet "$base" "$scratch/base" /
    buildah commit --quiet --rm "$base" mazecast-base
    BASE_IMAGE=localhost/mazecast-base
}

stop_buildah() {
    if [ -n "$server" ]; then kill "$server" && wait; fi
    rm -rf --one-file-system "$scratch"
}

start_with_buildah() {
    trap stop_buildah EXIT
    [ "$(id -u)" = 0 ] || fail "there is no Docker engine, and buildah needs root here"
    .make/needs.sh install image
    export BUILDAH_ISOLATION=chroot
    buildah() { command buildah --storage-driver vfs --root "$scratch/images" --runroot "$scratch/run" "$@"; }
    [ -n "${BASE_IMAGE:-}" ] || make_base_image
    buildah bud --format docker --file docker/Dockerfile --tag $image --build-arg BASE_IMAGE="$BASE_IMAGE" .
    container=$(buildah from --pull-never $image)

    # It shares this machine's network, so it takes a free port, on loopback only. The shell says
    # its process id and becomes the server.
    buildah run --env MAZECAST_HOST=127.0.0.1 --env MAZECAST_PORT=0 "$container" \
        sh -c 'echo $$ && exec mazecast-server' >"$scratch/output" &
    wait_until grep http:// "$scratch/output"
    server=$(head -n 1 "$scratch/output")
    address=$(grep -o '127.0.0.1:[0-9]*' "$scratch/output" | head -n 1)
    inside() { buildah run --env MAZECAST_PORT="${address#*:}" "$container" "$@"; }
}

if docker info >/dev/null 2>&1; then start_with_docker; else start_with_buildah; fi

expect() {
    text=$1
    shift
    answer=$(curl --silent --show-error --noproxy '*' "$@")
    case $answer in *"$text"*) ;; *) fail "expected $text but got: $answer" ;; esac
}

wait_until inside mazecast-server --health-check
[ "$(inside id -u)" = 10001 ] || fail "the image does not run as its own user"
inside mazecast --version
maze='{"width": 3, "height": 2, "walls": ["d53", "d56"], "terrain": ["111", "191"], "start": [0, 0], "goals": [[0, 1]]}'
expect '"cost":13' "http://$address/api/v1/solve" --data-binary "$maze"
expect '"host_token"' "http://$address/api/v1/runs" --data-binary "{\"maze\": $maze}"
expect '<html' "http://$address/"
echo "The image is healthy, runs without root, solves a maze, stores a run and serves the page."
