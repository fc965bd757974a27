# shellcheck shell=bash
# Debian's names for what the project needs. The scripts beside this one source it.

linked_packages=(
  libarchive-dev libfmt-dev libnlopt-dev libpugixml-dev libstb-dev libwebp-dev libzstd-dev zlib1g-dev
)

# shellcheck disable=SC2034 # The scripts that source this file read it.
build_packages=(
  g++ cmake ninja-build pkg-config "${linked_packages[@]}"
  libboost-dev libcli11-dev libfast-float-dev libutfcpp-dev libxxhash-dev nlohmann-json3-dev
  tao-pegtl-dev fonts-dejavu-core
)

# shellcheck disable=SC2034 # The scripts that source this file read it.
test_packages=(
  libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev libtbb-dev libtcod-dev time
  clang-tidy-19 clang-format-19 shellcheck python3 mypy python3-jsonschema python3-distributed
  git chromium firefox-esr tiled
  strace dpkg-dev file man-db zsh fish
)

# shellcheck disable=SC2034 # The scripts that source this file read it.
fuzz_packages=(clang-19 libclang-rt-19-dev lld-19 llvm-19)

# shellcheck disable=SC2034 # The scripts that source this file read it.
windows_packages=(g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev)

# shellcheck disable=SC2034 # The scripts that source this file read it.
libcxx_packages=(clang-19 libc++-19-dev libc++abi-19-dev dpkg-dev)

# npm fetches the report's libraries. A Node.js from elsewhere serves as well as Debian's.
command -v npm >/dev/null || build_packages+=(npm)

is_debian() {
  [[ -f /etc/debian_version ]] && command -v apt-get >/dev/null
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    echo "That needs root, and there is no sudo. As root, run: $*" >&2
    return 1
  fi
}

# So that packages for another processor can be installed.
add_architecture() {
  ! is_debian || dpkg --print-foreign-architectures | grep -x "$1" >/dev/null ||
    as_root dpkg --add-architecture "$1"
}

# Installs those of its arguments that are missing. Off Debian it can only name them.
install_packages() {
  if ! is_debian; then
    echo "This is not Debian, so nothing is installed. Going on in the hope that you have: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
      grep -x installed >/dev/null || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "These packages are missing, and will be installed: ${missing[*]}" >&2
  as_root apt-get update &&
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install --yes --no-install-recommends "${missing[@]}"
}
