#!/usr/bin/env bash
# The repository's `prepare` script. For an install from a git URL, it builds the gpu command into dist/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# The workspace's own `pnpm install` runs this script too, and npm runs it twice.
[[ $PATH != */.tools/node_modules/.bin* && ! -d dist ]] || exit 0

# The package manager has filled node_modules/ here in its own way, so the build takes place in a copy.
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
bash tools/release/copy-source.sh "$stage"
# `npm install --global` hands its settings down, and they would send the build's tools to the user's prefix.
unset npm_config_global npm_config_location npm_config_omit NODE_ENV
bash "$stage/tools/workspace.sh" pnpm --filter @gpu/cli deploy --prod --legacy --config.node-linker=hoisted \
  --loglevel=error "$stage/dist" >&2
cp -RL "$stage/dist" dist
