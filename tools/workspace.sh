#!/usr/bin/env bash
# Sets the workspace up from a bare Node and npm, builds it, and runs a command with its tools on PATH.
# Usage: workspace.sh [--no-build] [COMMAND...]
# With no command, it also writes the type declarations.
# Set-up talks on stderr alone, so that the command's stdout can be piped.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$root"
export PATH="$root/.tools/node_modules/.bin:$root/node_modules/.bin:$PATH"
export TURBO_TELEMETRY_DISABLED=1

# node-gyp downloads Node's headers unless it is shown the ones that came with this Node.
node_prefix=$(node -p 'path.resolve(process.execPath, "../..")')
if [[ -f $node_prefix/include/node/node_api.h ]]; then export npm_config_nodedir=$node_prefix; fi

pnpm_pin=$(node -p 'require("./package.json").packageManager')
if [[ $(cat .tools/pnpm-pin 2>/dev/null) != "$pnpm_pin" ]]; then
  echo "Installing $pnpm_pin into .tools/" >&2
  npm install --prefix .tools --no-save --no-audit --no-fund --loglevel=error "$pnpm_pin" >&2
  echo "$pnpm_pin" >.tools/pnpm-pin
fi

if ! cmp -s pnpm-lock.yaml node_modules/.installed-lock.yaml; then
  echo "Installing dependencies" >&2
  pnpm install --frozen-lockfile --loglevel=error >&2
  cp pnpm-lock.yaml node_modules/.installed-lock.yaml
fi

if [[ ${1:-} == --no-build ]]; then
  shift
else
  [[ -d packages/cli/dist ]] || echo "Building the packages; this happens once" >&2
  # The declarations take seconds after any change, and only a project that links to this clone reads them.
  # So they are left out before a command, such as the tests.
  if (($#)); then tasks=(build); else tasks=(build build:types); fi
  # PTX from CUDA 12.1 suits every driver that we support. tools/toolchains.sh installs that compiler.
  nvrtc=${GPU_SDK_TOOLCHAINS:-${XDG_CACHE_HOME:-$HOME/.cache}/gpu-sdk/toolchains}/cuda-12.1/lib/libnvrtc.so.12
  [[ -f $nvrtc ]] || nvrtc=
  GPU_SDK_NVRTC_LIBRARY=${GPU_SDK_NVRTC_LIBRARY:-$nvrtc} turbo run "${tasks[@]}" --output-logs=errors-only \
    >.tools/build.log 2>&1 || { cat .tools/build.log >&2; exit 1; }
fi

if (($#)); then exec "$@"; fi
