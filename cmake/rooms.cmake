# add_room(NAME USES rooms... LIBRARIES targets...) makes the library peril_NAME from src/NAME.
# Each room has an include root of its own, so including a room that USES does not reach fails.
function(add_room name)
  cmake_parse_arguments(ROOM "" "" "USES;LIBRARIES" ${ARGN})
  set(folder ${PROJECT_SOURCE_DIR}/src/${name})
  set(include_root ${PROJECT_BINARY_DIR}/rooms/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${folder} ${include_root}/${name} SYMBOLIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM ROOM_USES PREPEND peril_)
  add_library(peril_${name} STATIC ${sources})
  target_include_directories(peril_${name} PUBLIC ${include_root})
  target_link_libraries(peril_${name} PUBLIC ${ROOM_USES} fmt::fmt PRIVATE ${ROOM_LIBRARIES})
endfunction()

# embed(ROOM FUNCTION files...) defines peril::FUNCTION(), which returns the files' bytes.
function(embed room function)
  set(output ${PROJECT_BINARY_DIR}/embedded/${function}.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} "-DFILES=${ARGN}" -P ${script}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  target_sources(peril_${room} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
