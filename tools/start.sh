#!/usr/bin/env bash
# `npm start [-- ARGS]`: sets everything up and runs the gpu command, by default `gpu check`.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
bash "$root/tools/workspace.sh"
case ${1:-} in
  -h | --help | -V | --version) ;;
  '' | -*) set -- check "$@" ;;
esac
# npm runs scripts from the root; relative paths mean the folder that the user was in.
cd "${INIT_CWD:-.}"
exec node "$root/packages/cli/bin/gpu.js" --fallback emulator "$@"
