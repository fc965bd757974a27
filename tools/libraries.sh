# shellcheck shell=bash
# Builds libraries from Debian's source packages, for a compiler that Debian has no build of them for.
# The script that sources this sets `toolchain`, the name of a file in cmake/. The libraries are
# installed in .tools/TOOLCHAIN, where that file looks for them.

sources=$PWD/.tools/sources
# shellcheck disable=SC2154 # The script that sources this file sets it.
prefix=$PWD/.tools/$toolchain

# This apt has its own list of sources and its own state, so the system's stay as they are.
source_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$sources/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o Dir::State::Lists="$sources/apt/lists" -o Dir::Cache="$sources/apt" \
    -o APT::Sandbox::User="$(id -un)" "$@"
}

# Unpacks each source package in .tools/sources/NAME, from the mirrors that the system uses.
fetch_sources() {
  local name keyring=/usr/share/keyrings/debian-archive-keyring.gpg
  mkdir -p "$sources/apt/lists/partial"
  as_root apt-get -qq update
  apt-get indextargets --format "deb-src [signed-by=$keyring] \$(REPO_URI) \$(RELEASE) main" \
    'Origin: Debian' 'Component: main' | uniq >"$sources/apt/sources.list"
  source_apt update
  for name in "$@"; do
    rm -rf "${sources:?}/$name" "$sources/download"
    mkdir "$sources/download"
    (cd "$sources/download" && source_apt source --download-only --only-source "$name" >/dev/null)
    dpkg-source -q --no-check --extract "$sources"/download/*.dsc "$sources/$name"
  done
}

# build_target TARGET FOLDER [SETTING...] builds a target of a CMake project, in $prefix/build. It
# prints the log only if that fails.
build_target() {
  local build=$prefix/build
  echo "Building ${2#"$sources/"} for $toolchain"
  rm -rf "$build"
  if ! {
    cmake -G Ninja -S "$2" -B "$build" --toolchain "$PWD/cmake/$toolchain.cmake" \
      --install-prefix "$prefix" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_BUILD_TYPE=Release \
      -DCMAKE_C_FLAGS_RELEASE="-O2 -DNDEBUG -ffp-contract=off '-ffile-prefix-map=$sources/='" \
      -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:3}" &&
      cmake --build "$build" --target "$1"
  } >"$prefix/log" 2>&1; then
    cat "$prefix/log" >&2
    return 1
  fi
}

build_library() { build_target install "$@"; }

# A C++ library works only with the standard library that it was built with.
build_cxx_libraries() {
  build_library "$sources/fmtlib" -DFMT_DOC=OFF -DFMT_TEST=OFF
  build_library "$sources/pugixml"
}

# Runs that function in an empty prefix, unless it has run to its end since it last changed.
build_once() {
  local recipe
  recipe=$(declare -f "$1" && cat tools/libraries.sh "cmake/$toolchain.cmake")
  if [[ -f $prefix/recipe && $(<"$prefix/recipe") == "$recipe" ]]; then return; fi
  rm -rf "$prefix"
  mkdir -p "$prefix"/{include,lib/pkgconfig}
  "$1"
  echo "$recipe" >"$prefix/recipe"
}
