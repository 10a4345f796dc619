#!/bin/sh
# bundle.sh OUT
# Builds the page from static/ as it is served. OUT/static/built gets the script, the styles and the
# icon, each named by its content. OUT/pages/N.html is the page for an address N folders deep: its
# links are relative, so that it works under any proxy's sub-path.
set -eu
out=$1 built=$1/static/built
rm -rf "$out"
mkdir -p "$built" "$out/pages"

sed -n "s|.*<link rel=\"stylesheet\" href=\"\(.*\)\">|@import \"$PWD/\1\";|p" static/index.html >"$out/style.css"
esbuild main=static/main.js style="$out/style.css" --outdir="$built" --entry-names='[name]-[hash]' \
    --bundle --splitting --format=esm --minify --charset=utf8 --sourcemap --log-level=warning
hash_of() { cat "$@" | sha256sum | cut -c1-12; }
cp static/favicon.svg "$built/favicon-$(hash_of static/favicon.svg).svg"

name() { (cd "$out" && echo static/built/$1); }
page=$(hash_of static/index.html static/icons.svg "$built"/*.js "$built"/*.css)
printf %s "$page" >"$out/pages/version"

# The chunks that the script starts with are asked for beside it, and not a round trip later.
preloads=$(grep -oE '(from|import)"\./chunk-[A-Z0-9]+\.js"' "$built"/main-*.js | sort -u |
    sed 's|.*"\./\(.*\)"|<link rel="modulepreload" href="static/built/\1">|' | tr -d '\n')

sed 's|<svg |<svg hidden |; s|<symbol id="|&icon-|; s|^ *||' static/icons.svg >"$out/icons.html"

depth=0
for base in ./ ../ ../../; do
    sed -e 's/^ *//' -e '/<link rel="stylesheet"/d' \
        -e "s|<base href=\"./\"|<base href=\"$base\"|" \
        -e "s|<meta name=\"page\" content=\"|&$page|" \
        -e "s|static/favicon.svg|$(name 'favicon-*.svg')|g" \
        -e "s|<script type=\"module\" src=\"static/main.js\"></script>|<link rel=\"stylesheet\" href=\"$(name 'style-*.css')\">&$preloads|" \
        -e 's|static/icons.svg#|#icon-|g' -e "/^<body/r $out/icons.html" \
        -e "s|static/main.js|$(name 'main-*.js')|" static/index.html >"$out/pages/$depth.html"
    depth=$((depth + 1))
done
rm "$out/style.css" "$out/icons.html"
