#!/bin/sh
# embed.sh FOLDER
# Prints the C table of assets.h for the files in the folder, and leaves a gzip of each beside it.
set -eu
cd "$1"
files=$(find . -type f ! -name '*.gz' | cut -c3- | LC_ALL=C sort)
gzip -9 --keep --force --no-name $files

include() {
    printf 'extern const unsigned char %s[];\n' "$1"
    printf '__asm__(".pushsection .rodata\\n%s: .incbin \\"%s\\"\\n.byte 0\\n.popsection");\n' "$1" "$PWD/$2"
}

echo '#include "server/assets.h"'
echo '#pragma GCC visibility push(hidden)'
number=0 rows=
for file in $files; do
    number=$((number + 1))
    include plain$number "$file"
    include gzip$number "$file.gz"
    sum=$(cksum <"$file")
    rows="$rows{\"$file\", \"${sum% *}-${sum#* }\", plain$number, gzip$number, ${sum#* }, $(wc -c <"$file.gz")},
"
done
printf 'const asset assets[] = {\n%s{0}};\n' "$rows"
