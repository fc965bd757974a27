# The zip that `cpack` makes for Windows. Its one folder holds the program, the manual and the licences.
set(data .)
set(notices licences)
include(cmake/contents.cmake)
install(TARGETS peril DESTINATION .)

# All else that is linked into the program, as Debian states it.
foreach(package gcc-mingw-w64-base libz-mingw-w64-dev mingw-w64-common)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${notices} RENAME ${package}.txt)
endforeach()
foreach(source bzip2 libarchive libwebp libzstd nlopt pugixml xz-utils)
  install(FILES .tools/sources/${source}/debian/copyright DESTINATION ${notices} RENAME ${source}.txt)
endforeach()
# Those notices refer to these texts.
foreach(licence Apache-2.0 GPL-2 GPL-3 LGPL-2.1)
  install(FILES /usr/share/common-licenses/${licence} DESTINATION ${notices} RENAME ${licence}.txt)
endforeach()

set(CPACK_GENERATOR ZIP)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_FILE_NAME peril-${PROJECT_VERSION}-windows-x64)
include(CPack)
