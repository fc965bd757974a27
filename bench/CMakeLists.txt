find_package(benchmark REQUIRED)
find_package(TBB REQUIRED)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(peril_bench ${bench_sources})
target_link_libraries(peril_bench PRIVATE peril_store benchmark::benchmark_main)
target_compile_definitions(peril_bench PRIVATE PERIL_ROOT="${PROJECT_SOURCE_DIR}")

add_executable(peril_calibration gate/calibration.cpp)
target_link_libraries(peril_calibration PRIVATE peril_store TBB::tbb)
target_compile_definitions(peril_calibration PRIVATE PERIL_ROOT="${PROJECT_SOURCE_DIR}")

pkg_check_modules(tcod REQUIRED IMPORTED_TARGET libtcod)
add_executable(tcod_paths reference/tcod_paths.cpp)
target_link_libraries(tcod_paths PRIVATE PkgConfig::tcod)

# A reference must be as fast as the compiler can make it, in every type of build.
add_executable(walkers_loop reference/walkers_loop.cpp)
target_compile_options(walkers_loop PRIVATE -O3 -U_GLIBCXX_ASSERTIONS)
