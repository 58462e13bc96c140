#!/usr/bin/env bash
# Installs the vendors' compilers, runtimes and headers that the build and the tests use. None needs a GPU.
# Usage: toolchains.sh [NAME...]    (default: all; what is there already is left alone)
set -euo pipefail
root=${GPU_SDK_TOOLCHAINS:-${XDG_CACHE_HOME:-$HOME/.cache}/gpu-sdk/toolchains}

# Each folder's packages, which are conda-forge's unless it says otherwise.
declare -A packages=(
  [cuda-12.1]='cuda-version=12.1 cuda-nvrtc cuda-nvrtc-dev cuda-cudart-dev cuda-cccl cuda-cupti-dev'
  [cuda-13]='cuda-version=13.1 cuda-nvrtc cuda-cudart-dev cuda-cccl'
  [cuda-13-headers]='cuda-version=13.1 cuda-cudart-dev_linux-64 cuda-nvrtc-dev cuda-cupti-dev'
  [nvml-12.2-headers]='cuda-version=12.2 cuda-nvml-dev'
  [nvml-13-headers]='cuda-version=13.1 cuda-nvml-dev'
  [rocm-6.3]='hip-runtime-amd=6.3.3 rocm-comgr rocm-device-libs'
  [hip-6-headers]='triton=3.4.0=cuda129py313*'
  [hip-7-headers]='triton=3.6.0=cuda129py313*'
  [glibc-2.28]='gxx_linux-64=12 sysroot_linux-64=2.28 patchelf'
  [glibc-2.28-arm64]='gxx_impl_linux-aarch64=14 sysroot_linux-aarch64=2.28'
  [node-current]='nodejs>=24'
  [node-archive]='nodejs=24'
  [node-arm64]='nodejs' # From Debian 13.
)

# Folders that take one part of their packages, as include/, and no dependencies.
# conda-forge has no package of HIP's headers, but Triton carries those of 6.2 and 7.1.
declare -A headers=(
  [cuda-13-headers]='targets/x86_64-linux/include'
  [nvml-12.2-headers]='targets/x86_64-linux/include'
  [nvml-13-headers]='targets/x86_64-linux/include'
  [hip-6-headers]='lib/python3.13/site-packages/triton/backends/amd/include'
  [hip-7-headers]='lib/python3.13/site-packages/triton/backends/amd/include'
)

fail() {
  echo "toolchains.sh: $1" >&2
  exit "$2"
}

conda_forge() {
  command -v micromamba >/dev/null || fail "micromamba is needed to install $name, and is not on PATH" 1
  # With --quiet, micromamba does not even say why it failed.
  local log
  log=$(micromamba "$@" --yes --override-channels --channel conda-forge 2>&1) || fail "micromamba failed: $log" 1
}

# Unpacks Debian 13's packages for arm64, to run under qemu. It uses this machine's mirror, and leaves apt's state alone.
unpack_debian_arm64() {
  local folder=$1 scratch=$root/.scratch mirror package
  shift
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 2>/dev/null | sed -n 1p) || true
  [[ $mirror ]] || return 1
  rm -rf "$scratch" "$folder"
  mkdir -p "$scratch"/{lists,archives}/partial "$folder"
  touch "$scratch/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$scratch/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$scratch/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State=$scratch" -o "Dir::State::status=$scratch/status" -o "Dir::Cache=$scratch"
    -o APT::Architecture=arm64 -o APT::Architectures=arm64)
  "${apt[@]}" update && "${apt[@]}" install --download-only --no-install-recommends "$@" || fail "apt-get failed" 1
  for package in "$scratch"/archives/*.deb; do dpkg --extract "$package" "$folder" || fail "dpkg failed" 1; done
  ln -s usr/lib "$folder/lib"
  rm -rf "$scratch"
}

install_toolchain() {
  local folder=$root/$1 specs
  [[ $(cat "$folder/.installed" 2>/dev/null) != "${packages[$1]}" ]] || return 0
  echo "Installing $1 into $root" >&2
  read -ra specs <<<"${packages[$1]}"
  if [[ -v headers[$1] ]]; then
    # A package cache of its own, since the packages are a hundred times the size of their headers.
    local scratch=$root/.scratch
    rm -rf "$scratch"
    CONDA_PKGS_DIRS=$scratch/cache conda_forge create --no-deps --prefix "$scratch/prefix" "${specs[@]}"
    rm -rf "$folder"
    mkdir "$folder"
    cp -rL "$scratch/prefix/${headers[$1]}" "$folder/include"
    rm -rf "$scratch"
  elif [[ $1 == node-arm64 ]]; then
    unpack_debian_arm64 "$folder" "${specs[@]}" || { echo "Leaving out $1, since apt knows no Debian mirror" >&2 && return; }
  elif [[ $1 == node-archive ]]; then
    # The archive takes the licences from the package cache, so this has one that nobody cleans.
    # OpenSSL reads its settings from the prefix, which on other machines must not be a folder that a user can make.
    rm -rf "$folder" "$folder.packages"
    CONDA_PKGS_DIRS=$folder.packages conda_forge create --prefix "$folder" --relocate-prefix /nonexistent "${specs[@]}"
  elif [[ -f $folder/conda-meta/history ]]; then
    conda_forge install --prefix "$folder" "${specs[@]}"
  else
    rm -rf "$folder"
    conda_forge create --prefix "$folder" "${specs[@]}"
  fi
  echo "${packages[$1]}" >"$folder/.installed"
}

mapfile -t known < <(printf '%s\n' "${!packages[@]}" | sort)
(($#)) || set -- "${known[@]}"
for name; do
  [[ " ${known[*]} " == *" $name "* ]] || fail "NAME must be one of ${known[*]}; got $name" 2
done

mkdir -p "$root"
exec 9>"$root/.lock"
flock 9
for name; do install_toolchain "$name"; done
