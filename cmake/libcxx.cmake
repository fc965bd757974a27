# Builds with clang and libc++, as macOS does, and with the libraries that tools/test-libcxx builds.
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_FLAGS_INIT -stdlib=libc++)
cmake_path(SET CMAKE_PREFIX_PATH NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../.tools/libcxx)
