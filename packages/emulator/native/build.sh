#!/usr/bin/env bash
# Builds prebuilds/linux-<arch>/libgpu-emulator.so. It honours CXX, CXXFLAGS, LDFLAGS and PREBUILD_ARCH.
set -euo pipefail
cd "$(dirname "$0")"
out=../prebuilds/linux-${PREBUILD_ARCH:-$(node -p process.arch)}
mkdir -p "$out"
trap 'rm -f "$out/partial.$$"' EXIT

# One translation unit reads the standard headers once, which is most of the time that a build takes.
# The library is never unloaded, since its thread and its signal handlers stay.
printf '#include "%s"\n' *.cc */*.cc |
  ${CXX:-c++} -std=c++17 -O2 -Wall -Wextra -Werror -fPIC -fvisibility=hidden -pthread -I. -I../include \
    ${CXXFLAGS:-} -x c++ - -x none -shared -static-libstdc++ -static-libgcc \
    -Wl,--version-script=exports.map,-z,nodelete,--gc-sections ${LDFLAGS:-} -ldl -o "$out/partial.$$"
# A rename leaves processes that have the old library open unharmed.
mv "$out/partial.$$" "$out/libgpu-emulator.so"
