#!/bin/sh
# layers.sh [TREE]   fails on each #include that points up or sideways; see docs/architecture.md
set -eu
cd "${1:-$(dirname "$0")/..}"

# From the bottom up. Folders that are joined by a comma stand side by side.
layers='common/base common/shapes common/maze common/events common/solvers common/generators
        common/formats,common/logs common/check,common/mouse common/spec common/trace common/api
        common/grade,common/print
        server,client tests'

find common server client -name '*.[ch]' -exec awk -v layers="$(echo "$layers" | xargs)" '
    function folder_of(path, parts) {
        split(path, parts, "/")
        return parts[1] == "common" ? "common/" parts[2] : parts[1]
    }
    function refuse(why) {
        printf "%s:%d: %s\n", FILENAME, FNR, why
        failed = 1
    }
    BEGIN {
        for (row = split(layers, rows, " "); row > 0; row--)
            for (i = split(rows[row], folders, ","); i > 0; i--) height[folders[i]] = row
    }
    FNR == 1 {
        own = folder_of(FILENAME)
        if (!(own in height)) refuse(own " has no place among the layers in .make/layers.sh")
    }
    /^[ \t]*#[ \t]*include[ \t]*["<](common|server|client|tests|\.\.)\// {
        split($0, quoted, /["<>]/)
        used = folder_of(quoted[2])
        if (quoted[2] ~ /\.\.\//) refuse("name the header from the top of the tree")
        else if (used != own && !(own in height && used in height && height[used] < height[own]))
            refuse(own " includes " used ", which is not below it")
    }
    END { exit failed }
' {} +
