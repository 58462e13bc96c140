#!/usr/bin/env bash
# Runs a command with the workspace's tools and the release's own on PATH, installing them at first use.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
if ! cmp -s "$here/pnpm-lock.yaml" "$here/node_modules/.installed-lock.yaml"; then
  bash "$here/../workspace.sh" --no-build pnpm --dir "$here" install --ignore-workspace --frozen-lockfile --loglevel=error >&2
  cp "$here/pnpm-lock.yaml" "$here/node_modules/.installed-lock.yaml"
fi
PATH=$here/node_modules/.bin:$PATH exec bash "$here/../workspace.sh" --no-build "$@"
