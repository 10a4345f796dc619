#!/bin/sh
# bundle.sh OUT
# Builds the page from static/ as it is served. OUT/static/built gets the scripts and the
# styles, each named by its content; icons go into the page. OUT/pages/N.html is the page for an address N folders deep: its
# links are relative, so that it works under any proxy's sub-path.
set -eu
out=$1 built=$1/static/built
rm -rf "$out"
mkdir -p "$built" "$out/pages"

# Joins the page's links of one kind into a style sheet.
styles() { sed -n "s|.*<link rel=\"$1\" href=\"\(.*\)\">|@import \"$PWD/\1\";|p" static/index.html >"$out/$1.css"; }
styles stylesheet
styles later-stylesheet
esbuild main=static/main.js style="$out/stylesheet.css" sheets="$out/later-stylesheet.css" \
    --outdir="$built" --entry-names='[name]-[hash]' --bundle --splitting --format=esm --minify \
    --charset=utf8 --sourcemap --log-level=warning

# This one goes into the page, so that it waits for nothing, and the page's policy names its hash.
early=$(esbuild static/early.js --bundle --format=iife --minify --log-level=warning)
printf '<script>%s</script>\n' "$early" >"$out/early.html"
early_hash=$(printf %s "$early" | sha256sum | cut -c1-64 | tr a-f A-F | basenc --base16 -d | base64)
printf %s "default-src 'self'; script-src 'self' 'sha256-$early_hash'; img-src 'self' blob: data:; \
base-uri 'self'; object-src 'none'; form-action 'self'" >"$out/pages/policy"

name() { (cd "$out" && echo static/built/$1); }
page=$(cat static/index.html static/*.svg "$out/early.html" "$built"/*.js "$built"/*.css | sha256sum | cut -c1-12)
printf %s "$page" >"$out/pages/version"

# The chunks that the script starts with are asked for beside it, and not a round trip later.
preloads=$(grep -oE '(from|import)"\./chunk-[A-Z0-9]+\.js"' "$built"/main-*.js | sort -u |
    sed 's|.*"\./\(.*\)"|<link rel="modulepreload" href="static/built/\1">|' | tr -d '\n')
links="$preloads<link rel=\"stylesheet\" href=\"$(name 'style-*.css')\">"
links="$links<link rel=\"later-stylesheet\" href=\"$(name 'sheets-*.css')\">"
favicon="data:image/svg+xml;base64,$(base64 <static/favicon.svg | tr -d '\n')"
sed 's|<svg |<svg hidden |; s|<symbol id="|&icon-|; s|^ *||' static/icons.svg >"$out/icons.html"

depth=0
for base in ./ ../ ../../; do
    sed -e 's/^ *//' -e '/<link rel="[a-z-]*stylesheet"/d' \
        -e "s|<base href=\"./\"|<base href=\"$base\"|" \
        -e "s|<meta name=\"page\" content=\"|&$page|" \
        -e "s|static/favicon.svg|$favicon|g" \
        -e "s|</head>|$links&|" \
        -e 's|static/icons.svg#|#icon-|g' -e "/^<body/r $out/icons.html" \
        -e "\|static/early.js|r $out/early.html" -e '\|static/early.js|d' \
        -e "s|static/main.js|$(name 'main-*.js')|" static/index.html >"$out/pages/$depth.html"
    depth=$((depth + 1))
done
rm "$out"/*.css "$out"/*.html
