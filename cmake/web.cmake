# bundle_report_script(OUTPUT NOTICES) joins the report's script and its libraries into OUTPUT, and
# sets NOTICES to a file of the libraries' licences. package-lock.json pins them.
find_program(PERIL_NPM npm REQUIRED)

function(bundle_report_script output notices)
  set(folder ${PROJECT_BINARY_DIR}/web)
  set(modules ${folder}/node_modules)
  set(manifests package.json package-lock.json .npmrc)
  list(TRANSFORM manifests PREPEND ${PROJECT_SOURCE_DIR}/)
  set(licences chart.js/LICENSE.md @kurkle/color/LICENSE @dagrejs/dagre/LICENSE)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(
    OUTPUT ${notices}
    COMMAND ${CMAKE_COMMAND} -E copy ${manifests} ${folder}
    COMMAND ${PERIL_NPM} ci --omit=dev --loglevel=error --prefix ${folder}
    COMMAND ${CMAKE_COMMAND} -E chdir ${modules} ${CMAKE_COMMAND} -E cat ${licences} > ${notices}
    DEPENDS ${manifests}
    COMMENT "Installing the report's libraries"
    VERBATIM)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/report/web/*.js)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${modules} ${modules}/.bin/esbuild
            ${PROJECT_SOURCE_DIR}/src/report/web/main.js --bundle --minify --target=es2022
            --legal-comments=none --log-level=warning --outfile=${output}
    DEPENDS ${sources} ${notices}
    VERBATIM)
endfunction()
