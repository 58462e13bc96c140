#!/usr/bin/env bash
# Copies the project's source, with no build output, into a folder. Usage: copy-source.sh FOLDER
set -euo pipefail
root=$(dirname "${BASH_SOURCE[0]}")/../..
mkdir -p "$1"
# .gitignore says what is not source, and this works where there is no repository, as in a package manager's copy.
sed 's#^/#./#; s#/$##' "$root/.gitignore" | tar -c -C "$root" --exclude=.git --exclude-from=- . | tar -x -C "$1"
