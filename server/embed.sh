#!/bin/sh
# Prints the C source of the table in assets.h, for the files given. A file is served at its path
# without the leading "server/", and the playground's index.html at the root.
set -eu

content_type() {
    case $1 in
    *.html) echo 'text/html; charset=utf-8' ;;
    *.css) echo 'text/css; charset=utf-8' ;;
    *.js) echo 'text/javascript; charset=utf-8' ;;
    *.svg) echo 'image/svg+xml' ;;
    *.json) echo 'application/json' ;;
    *.yaml) echo 'application/yaml' ;;
    esac
}

echo '#include "server/http/assets.h"'
echo 'const struct asset ASSETS[] = {'
for file in "$@"; do
    path=/${file#server/}
    [ "$path" != /playground/index.html ] || path=/
    echo "{\"$path\", \"$(content_type "$file")\", (const unsigned char[]){"
    od -A n -v -t u1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo "0}, $(wc -c <"$file")},"
done
echo '{0}};'
