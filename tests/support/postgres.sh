#!/bin/sh
# postgres.sh DIRECTORY PORT
# Becomes a PostgreSQL server on loopback, with its data in DIRECTORY, which it sets up if empty.
# User mazecast, password s3cret-word, database postgres. SIGINT stops it.
set -eu
directory=$1 port=$2
PATH=$PATH:$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
cd "$directory"

# PostgreSQL refuses to run as root.
as_user=
if [ "$(id -u)" = 0 ]; then
    chown nobody .
    as_user="setpriv --reuid=nobody --regid=$(id -g nobody) --clear-groups"
fi

if [ ! -d data ]; then
    (umask 022 && echo s3cret-word >password)
    $as_user initdb --pgdata=data --username=mazecast --pwfile=password --auth=scram-sha-256 \
        --encoding=UTF8 --no-locale --no-sync >log
fi
exec $as_user postgres -D data -p "$port" -c listen_addresses=127.0.0.1 \
    -c unix_socket_directories= -c shared_buffers=16MB -c fsync="${FSYNC:-off}" >>log 2>&1
