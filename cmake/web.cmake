# The browser host and the static site, in dist/.
set(dist "${PROJECT_BINARY_DIR}/dist")

# A module exports the C functions that its TypeScript declarations name.
function(mote_exports variable)
    set(all "")
    foreach(declaration IN LISTS ARGN)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${declaration}")
        file(STRINGS "${declaration}" lines REGEX "^  _[a-z_]+\\(")
        string(REGEX MATCHALL " _[a-z_]+" names "${lines}")
        list(APPEND all ${names})
    endforeach()
    list(TRANSFORM all STRIP)
    list(JOIN all "," all)
    set(${variable} "${all}" PARENT_SCOPE)
endfunction()

mote_exports(exports web/mote-wasm.d.ts)
add_executable(mote_wasm src/host/web.c)
mote_configure(mote_wasm)
set_target_properties(mote_wasm PROPERTIES
    OUTPUT_NAME mote-wasm SUFFIX .js RUNTIME_OUTPUT_DIRECTORY "${dist}")
target_link_libraries(mote_wasm PRIVATE mote_render)
target_link_options(mote_wasm PRIVATE
    --no-entry -sEXPORT_ES6 -sMODULARIZE -sENVIRONMENT=web,worker -sFILESYSTEM=0
    -sDYNAMIC_EXECUTION=0 -sPTHREAD_POOL_SIZE=Module.workers -sEXPORTED_FUNCTIONS=${exports}
    -sEXPORTED_RUNTIME_METHODS=specialHTMLTargets,stringToNewUTF8,UTF8ToString,writeArrayToMemory)

file(GLOB_RECURSE web_files CONFIGURE_DEPENDS web/*)
add_custom_command(OUTPUT "${dist}/index.html" "${dist}/page.js" "${dist}/page.css"
    COMMAND node_modules/.bin/esbuild web/page/index.html web/page/page.ts web/page/page.css
            --bundle --minify --format=esm --target=es2022 --loader:.html=copy
            --external:./mote-wasm.js "--outdir=${dist}" --log-level=warning
    COMMAND "${CMAKE_COMMAND}" -E touch "${dist}/index.html" "${dist}/page.js" "${dist}/page.css"
    DEPENDS ${web_files} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM
    COMMENT "Bundling the viewer page")
add_custom_target(mote_site ALL DEPENDS "${dist}/index.html" mote_wasm)

include(cmake/js.cmake)
