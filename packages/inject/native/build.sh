#!/usr/bin/env bash
# Builds prebuilds/linux-<arch>/libgpu-inject.so. It honours CXX, CXXFLAGS, LDFLAGS and PREBUILD_ARCH.
set -euo pipefail
cd "$(dirname "$0")"
library=../prebuilds/linux-${PREBUILD_ARCH:-$(node -p process.arch)}/libgpu-inject.so
mkdir -p "${library%/*}"
trap 'rm -f "$library.$$"' EXIT

# It enters programs that have their own C++ runtime, so it brings one and shows only its entries.
printf '#include "%s"\n' *.cc */*.cc |
  ${CXX:-c++} -std=c++17 -O2 -Wall -Wextra -Werror -fPIC -fvisibility=hidden -pthread -I. \
    ${CXXFLAGS:-} -x c++ - -x none -shared -s -static-libstdc++ -static-libgcc \
    -Wl,--version-script=exports.map,-z,nodelete,--gc-sections ${LDFLAGS:-} -ldl -o "$library.$$"
mv "$library.$$" "$library"
