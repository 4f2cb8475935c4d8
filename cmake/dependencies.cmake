# Finds what the libraries link to.
add_library(mote_core_dependencies INTERFACE)
add_library(mote_render_dependencies INTERFACE)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
target_link_libraries(mote_core_dependencies INTERFACE Threads::Threads ZLIB::ZLIB PkgConfig::ZSTD m)

if(MOTE_RENDER)
    pkg_check_modules(GLES REQUIRED IMPORTED_TARGET glesv2)
    target_link_libraries(mote_render_dependencies INTERFACE PkgConfig::GLES)
endif()
