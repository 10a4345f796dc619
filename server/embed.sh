#!/bin/sh
# Prints the C table of assets.h for the files named as arguments.
set -eu

echo '#include "server/assets.h"'
number=0
for file; do
    number=$((number + 1))
    echo "static const unsigned char file$number[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g; s/ //g'
    echo '0};'
done

echo 'const asset assets[] = {'
number=0
for file; do
    number=$((number + 1))
    etag=$(cksum <"$file" | sed 's/[^0-9][^0-9]*/-/')
    printf '{"%s", "\\"%s\\"", file%d, sizeof file%d - 1},\n' "$file" "$etag" $number $number
done
echo '{0}};'
