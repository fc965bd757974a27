# `cmake --install`, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)

install(TARGETS peril)

set(data ${CMAKE_INSTALL_DATADIR}/peril)
set(notices ${CMAKE_INSTALL_DOCDIR}/notices)
include(cmake/contents.cmake)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(PROGRAMS tools/cluster DESTINATION ${data}/tools)
install(DIRECTORY tools/peril_cluster DESTINATION ${data}/tools
        FILES_MATCHING PATTERN "*.py" PATTERN __pycache__ EXCLUDE)

# The program itself writes these as it is installed, so they cannot differ from it.
set(usage ${PROJECT_BINARY_DIR}/usage)
install(CODE "
  file(MAKE_DIRECTORY \"${usage}\")
  foreach(format man bash zsh fish)
    execute_process(COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} \"$<TARGET_FILE:peril>\" usage --format \${format}
                    OUTPUT_FILE \"${usage}/\${format}\" COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
  execute_process(COMMAND gzip -9nf \"${usage}/man\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${usage}/man.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME peril.1.gz)
install(FILES ${usage}/bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME peril)
install(FILES ${usage}/fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d RENAME peril.fish)
# Debian's zsh looks in another folder under /usr than under any other prefix.
install(CODE "
  set(folder site-functions)
  if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
    set(folder vendor-completions)
  endif()
  file(INSTALL \"${usage}/zsh\" DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_DATADIR}/zsh/\${folder}\"
       RENAME _peril FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)")
# After an install as root, the next one could not replace them.
install(CODE "file(REMOVE_RECURSE \"${usage}\")")

set(CPACK_PACKAGE_CONTACT "The peril authors <peril@example.invalid>" CACHE STRING "The package's maintainer")
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "finds where a 2D game level is dangerous")
set(CPACK_PACKAGE_DESCRIPTION "peril plays a level from Tiled, LDtk or Godot thousands of times, with no window,
and reports where the risk is, who causes it and how sure that is.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3-distributed, tiled")
include(CPack)
