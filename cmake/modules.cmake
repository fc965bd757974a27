# unify(VARIABLE sources...) sets VARIABLE to one translation unit for each folder of the sources.
# Most of the time for a small file goes to the standard headers, which a unit reads only once.
function(unify variable)
  if(NOT PERIL_UNITY)
    set(${variable} ${ARGN} PARENT_SCOPE)
    return()
  endif()
  set(units "")
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(REPLACE "/" "-" unit ${folder})
    list(APPEND units ${unit})
    string(APPEND lines_${unit} "#include \"${source}\"  // NOLINT(bugprone-suspicious-include)\n")
  endforeach()
  list(REMOVE_DUPLICATES units)
  set(files "")
  foreach(unit IN LISTS units)
    # Clang's analyzer looks into included sources only from a file with this prefix.
    string(REGEX MATCH "^[a-z]+" top ${unit})
    set(file ${PROJECT_BINARY_DIR}/units/${top}/UnifiedSource-${unit}.cpp)
    file(CONFIGURE OUTPUT ${file} CONTENT "${lines_${unit}}")
    list(APPEND files ${file})
  endforeach()
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# add_module(NAME USES modules... LIBRARIES targets... WITHOUT subfolder) makes the library
# peril_NAME from src/NAME.
# Each module has an include root of its own, so including a module that USES does not reach fails.
function(add_module name)
  cmake_parse_arguments(MODULE "" "WITHOUT" "USES;LIBRARIES" ${ARGN})
  set(folder ${PROJECT_SOURCE_DIR}/src/${name})
  set(include_root ${PROJECT_BINARY_DIR}/modules/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${folder} ${include_root}/${name} SYMBOLIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(MODULE_WITHOUT)
    list(FILTER sources EXCLUDE REGEX "/src/${name}/${MODULE_WITHOUT}/")
  endif()
  unify(units ${sources})
  list(TRANSFORM MODULE_USES PREPEND peril_)
  add_library(peril_${name} STATIC ${units})
  target_include_directories(peril_${name} PUBLIC ${include_root})
  target_link_libraries(peril_${name} PUBLIC ${MODULE_USES} fmt::fmt PRIVATE ${MODULE_LIBRARIES})
endfunction()

# embed(MODULE FUNCTION files...) defines peril::FUNCTION(), which returns the files' bytes.
function(embed module function)
  set(output ${PROJECT_BINARY_DIR}/embedded/${function}.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} "-DFILES=${ARGN}" -P ${script}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  target_sources(peril_${module} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
