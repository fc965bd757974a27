# shellcheck shell=bash
# Debian's names for what the project needs. The scripts beside this one source it.

# shellcheck disable=SC2034 # The scripts that source this file read it.
build_packages=(
  g++ cmake ninja-build pkg-config
  libarchive-dev libboost-dev libcli11-dev libfast-float-dev libfmt-dev nlohmann-json3-dev libpugixml-dev libspdlog-dev libtbb-dev
  zlib1g-dev libstb-dev libxxhash-dev libzstd-dev fonts-dejavu-core
)

# shellcheck disable=SC2034 # The scripts that source this file read it.
test_packages=(
  libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev
  clang-tidy-19 clang-format-19 shellcheck python3 mypy python3-jsonschema python3-distributed
  git chromium tiled
)

# shellcheck disable=SC2034 # The scripts that source this file read it.
fuzz_packages=(clang-19 libclang-rt-19-dev lld-19 llvm-19)

# npm fetches the report's libraries. A Node.js from elsewhere serves as well as Debian's.
command -v npm >/dev/null || build_packages+=(npm)

is_debian() {
  [[ -f /etc/debian_version ]] && command -v apt-get >/dev/null
}

# Installs those of its arguments that are missing. Off Debian it can only name them.
install_packages() {
  if ! is_debian; then
    echo "This is not Debian, so nothing is installed. Going on in the hope that you have: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
      grep -x installed >/dev/null || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "These packages are missing, and will be installed: ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install --yes --no-install-recommends "${missing[@]}"
}
