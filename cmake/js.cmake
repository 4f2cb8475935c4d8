# The JavaScript API, in dist/: mote.js, its workers, and three WebAssembly modules. All are linked
# from the same objects; a PLAIN one has no threads, and so needs no isolated page.
set(imports "${PROJECT_SOURCE_DIR}/src/host/js/imports.js")

function(mote_js_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "PLAIN" "DECLARATION;LIBRARY;RUNTIME" "SOURCES")
    mote_exports(exports web/wasm/shared.d.ts "web/wasm/${arg_DECLARATION}")
    list(TRANSFORM arg_SOURCES PREPEND src/host/js/)
    add_executable(${name} src/host/js/shared.c ${arg_SOURCES})
    mote_configure(${name})
    set_target_properties(${name} PROPERTIES SUFFIX .js RUNTIME_OUTPUT_DIRECTORY "${dist}"
        MOTE_PLAIN ${arg_PLAIN} LINK_DEPENDS "${imports}")
    target_link_libraries(${name} PRIVATE ${arg_LIBRARY})
    target_link_options(${name} PRIVATE
        --no-entry -sEXPORT_ES6 -sMODULARIZE -sENVIRONMENT=web,worker -sFILESYSTEM=0
        -sDYNAMIC_EXECUTION=0 "--js-library=${imports}"
        -sEXPORTED_FUNCTIONS=${exports} -sEXPORTED_RUNTIME_METHODS=${arg_RUNTIME})
endfunction()

mote_js_module(mote-files PLAIN DECLARATION mote-files.d.ts LIBRARY mote_core RUNTIME wasmMemory
    SOURCES files.c)
mote_js_module(mote-plain PLAIN DECLARATION mote-plain.d.ts LIBRARY mote_render
    RUNTIME wasmMemory,GL SOURCES bindings.c sorting.c)
mote_js_module(mote-threads DECLARATION mote-plain.d.ts LIBRARY mote_render
    RUNTIME wasmMemory,GL SOURCES bindings.c sorting.c)

add_custom_command(OUTPUT "${dist}/mote.js"
    COMMAND node scripts/bundle.mjs "${dist}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${dist}/mote.js"
    DEPENDS ${web_files} scripts/bundle.mjs WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM
    COMMENT "Bundling the JavaScript API")
add_custom_target(mote_js ALL DEPENDS "${dist}/mote.js" mote-files mote-plain mote-threads)
