#!/bin/sh
# Print the path of a Python, installing it if there is none. Usage: get-python.sh UV VERSION
set -eu

if "$1" python find --system "$2" 2>/dev/null; then exit 0; fi

if command -v micromamba >/dev/null; then
    folder="$PWD/.venv-python-$2"
    [ -d "$folder" ] || micromamba create --quiet --yes --prefix "$folder" \
        --channel conda-forge "python=$2" >&2
    echo "$folder/bin/python"
else
    "$1" python install "$2" >&2
    "$1" python find --system "$2"
fi
