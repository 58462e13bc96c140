#!/usr/bin/env bash
# Runs the addon's tests with the addon and the emulator built under AddressSanitizer and UBSan.
# Usage: npm run test:sanitized [-- FILTER...]
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The instrumented builds are made in a copy, so that they can never be packed or published.
mkdir "$scratch/packages" "$scratch/reports"
cp -a packages/{core,hip-native,emulator,report} "$scratch/packages"
cp -a tools ./*.json vitest.config.ts "$scratch"
ln -s "$PWD/node_modules" "$scratch/node_modules"
cd "$scratch"

sanitizers='-fsanitize=address,undefined -fno-sanitize-recover=all'
for name in hip-native emulator; do
  CXXFLAGS="$sanitizers -O1 -g1 -fno-omit-frame-pointer" LDFLAGS=$sanitizers PREBUILD_STRIP_BIN=true \
    npm run --prefix "packages/$name" build:native >"$name.log" 2>&1 || { cat "$name.log" >&2; exit 1; }
  grep -rqa __asan_report "packages/$name/prebuilds" || { echo "$name was not instrumented" >&2; exit 1; }
done

# Node itself is not instrumented and never frees its own heap, so the tests count leaked handles instead.
# Reports go to files, so that one from a child that was expected to fail is not missed.
export ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:log_path=$scratch/reports/asan
export UBSAN_OPTIONS=print_stacktrace=1:log_path=$scratch/reports/ubsan
export GPU_SDK_TEST_TIMEOUT_MS=300000
(($#)) || set -- .device.test.ts test/backend test/stress emulator/shared-memory
status=0
LD_PRELOAD=$(${CXX:-c++} -print-file-name=libasan.so) node node_modules/vitest/vitest.mjs run "$@" || status=$?
if grep -rqE 'ERROR: |runtime error' reports; then
  cat reports/* >&2
  exit 1
fi
exit "$status"
