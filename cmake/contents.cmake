# What every package holds beside the program. It goes in the folders `data` and `notices`.

# Laid out as in the checkout, so that the manual's links and the examples' paths hold.
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${data})
install(DIRECTORY ci docs maps scenarios DESTINATION ${data}
        FILES_MATCHING REGEX "\\.(json|md|png|txt|yml)$" PATTERN runs EXCLUDE)

# The notices of all that is compiled into the program, as Debian states them. Boost's
# licence asks for none in a binary.
install(FILES ${PROJECT_BINARY_DIR}/web/notices.txt DESTINATION ${notices} RENAME report-script.txt)
foreach(package fonts-dejavu-core libcli11-dev libfast-float-dev libfmt-dev libstb-dev libutfcpp-dev
                libxxhash-dev nlohmann-json3-dev tao-pegtl-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${notices} RENAME ${package}.txt OPTIONAL)
endforeach()
