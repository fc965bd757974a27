add_executable(hold_file hold_file.cpp)
target_link_options(hold_file PRIVATE -static -municode)
set_target_properties(hold_file PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
