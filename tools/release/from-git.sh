#!/usr/bin/env bash
# For an install from a git URL, builds the gpu command into dist/. pnpm calls it as `prepack`, and npm as `prepare`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# `prepare` also follows every install in a clone, the workspace's own included. Those need nothing built.
if [[ $npm_lifecycle_event == prepare ]]; then
  [[ $PATH != */.tools/node_modules/.bin* && $(cd "$INIT_CWD" && pwd -P)/ != "$(pwd -P)"/* ]] || exit 0
fi

# The package manager has filled node_modules/ here in its own way, so the build takes place in a copy.
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
bash tools/release/copy-source.sh "$stage"
# `npm install --global` hands its settings down, and they would send the build's tools to the user's prefix.
unset npm_config_global npm_config_location npm_config_omit NODE_ENV
bash "$stage/tools/workspace.sh" pnpm --filter @gpu/cli deploy --prod --legacy --config.node-linker=hoisted \
  --loglevel=error "$stage/dist" >&2
rm -rf dist
cp -RL "$stage/dist" dist
