find_package(GTest REQUIRED)
include(GoogleTest)

# clang-tidy looks for its settings beside the translation unit.
configure_file(.clang-tidy ${PROJECT_BINARY_DIR}/units/tests/.clang-tidy COPYONLY)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
unify(support_units ${support_sources})
add_library(peril_test_support STATIC ${support_units})
target_include_directories(peril_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(peril_test_support PUBLIC peril_cli GTest::gmock GTest::gtest_main)
if(PERIL_RAPIDCHECK)
  find_package(rapidcheck REQUIRED)
  target_link_libraries(peril_test_support PUBLIC rapidcheck)
  target_compile_definitions(peril_test_support PUBLIC PERIL_RAPIDCHECK)
endif()
target_compile_definitions(peril_test_support PRIVATE PERIL_ROOT="${PROJECT_SOURCE_DIR}"
                                                      PERIL_PROGRAM="$<TARGET_FILE:peril>")
# The code under test is optimised; the tests themselves build far sooner without it.
target_compile_options(peril_test_support PUBLIC -O0)

# It replaces operator new, so it is a program of its own.
add_executable(peril_allocation_tests sim/allocation_test.cpp)
target_link_libraries(peril_allocation_tests PRIVATE peril_test_support)
gtest_discover_tests(peril_allocation_tests DISCOVERY_MODE PRE_TEST)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp)
list(FILTER test_sources EXCLUDE REGEX "/allocation_test\\.cpp$")
if(NOT PERIL_RAPIDCHECK)
  list(FILTER test_sources EXCLUDE REGEX "_property_test\\.cpp$")
endif()
unify(test_units ${test_sources})
add_executable(peril_tests ${test_units})
target_link_libraries(peril_tests PRIVATE peril_test_support peril_fuzz_targets ZLIB::ZLIB PkgConfig::zstd PkgConfig::stb)
add_dependencies(peril_tests peril)
# Tests with the label `slow` run only in `tools/test --full`.
set(slow_suites "Calibration.*:GeneratedLevels.*:Laws.*:Shipped.*")
# With a fixed seed for generated cases, one commit always gives the same result.
set(test_properties ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 300)
gtest_discover_tests(peril_tests DISCOVERY_MODE PRE_TEST TEST_FILTER "-${slow_suites}"
                     PROPERTIES ${test_properties})
gtest_discover_tests(peril_tests DISCOVERY_MODE PRE_TEST TEST_FILTER "${slow_suites}"
                     PROPERTIES ${test_properties} LABELS slow)

find_program(PERIL_NODE node REQUIRED)
foreach(browser IN ITEMS Chromium Firefox)
  add_test(NAME Report.In${browser} COMMAND ${PERIL_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/report/browser_test.js)
  set_tests_properties(Report.In${browser} PROPERTIES
                       ENVIRONMENT "PERIL=$<TARGET_FILE:peril>;PERIL_BROWSER=${browser}" TIMEOUT 1800)
endforeach()

# The system's Python comes first, since it is the one that Debian's jsonschema is installed for.
find_program(PERIL_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME Docs.SchemasAndExamples COMMAND ${PERIL_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/docs_test.py $<TARGET_FILE:peril>)
add_test(NAME Determinism.PinnedDigests
         COMMAND ${PERIL_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/determinism_test.py $<TARGET_FILE:peril>)
add_test(NAME Cluster.OnDask COMMAND ${PERIL_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/cluster_test.py $<TARGET_FILE:peril>)
set_tests_properties(Cluster.OnDask PROPERTIES TIMEOUT 600)
add_test(NAME Limits.UnderCaps COMMAND ${PERIL_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/limits_test.py $<TARGET_FILE:peril>)
add_test(NAME Docs.GeneratedPagesAreFresh
         COMMAND ${PERIL_PYTHON} ${PROJECT_SOURCE_DIR}/tools/docs --check --peril $<TARGET_FILE:peril>)

function(add_process_test name file)
  add_test(NAME ${name} COMMAND ${PERIL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT PERIL=$<TARGET_FILE:peril> TIMEOUT 900)
endfunction()
add_process_test(Resume.AfterKills resume_test.py Kills)
add_process_test(Resume.AfterInterrupts resume_test.py Interrupts Resume)
add_process_test(Failures.LeaveResultsWhole failure_test.py)
add_process_test(Safety.OfEveryWriter safety_test.py)
add_process_test(Watch.PlaysEachSave watch_test.py)
add_process_test(Usage.InManAndShells usage_test.py)
add_process_test(Bench.ScoresAgainstPeople people_bench_test.py)
set_tests_properties(Cluster.OnDask Limits.UnderCaps Resume.AfterKills PROPERTIES LABELS slow)
# Only a release is free of its sources' paths.
if(CMAKE_BUILD_TYPE STREQUAL Release AND EXISTS /etc/debian_version)
  add_process_test(Package.WorksAlone package_test.py)
endif()
