# Settings for all WebAssembly that we build. Every program is an ES module that exports a factory.
add_compile_options(-msimd128 -pthread)
target_link_options(mote_core_dependencies INTERFACE
    $<$<NOT:$<BOOL:$<TARGET_PROPERTY:MOTE_PLAIN>>>:-pthread>
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB -sDEFAULT_TO_CXX=0
    -Wno-pthreads-mem-growth -Wno-version-check)
target_link_options(mote_render_dependencies INTERFACE
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS=0)
set(CMAKE_EXECUTABLE_SUFFIX .mjs)
