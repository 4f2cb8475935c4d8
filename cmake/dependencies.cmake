# Finds what the libraries link to.
add_library(mote_core_dependencies INTERFACE)
add_library(mote_render_dependencies INTERFACE)

if(EMSCRIPTEN)
    include(cmake/emscripten.cmake)
else()
    find_package(Threads REQUIRED)
    target_link_libraries(mote_core_dependencies INTERFACE Threads::Threads m)
endif()

if(MOTE_LIBRARIES_FROM_SOURCE)
    include(cmake/libraries.cmake)
    target_link_libraries(mote_core_dependencies INTERFACE mote_zlib mote_zstd mote_webp)
else()
    find_package(PkgConfig REQUIRED)
    find_package(ZLIB REQUIRED)
    pkg_check_modules(MOTE_CODECS REQUIRED IMPORTED_TARGET libzstd libwebp)
    target_link_libraries(mote_core_dependencies INTERFACE ZLIB::ZLIB PkgConfig::MOTE_CODECS)
endif()

# Single-header libraries are copied, so that a cross build sees none of the host's other headers.
find_path(JSMN_INCLUDE_DIR jsmn.h REQUIRED NO_CMAKE_FIND_ROOT_PATH
    PATHS /usr/include /usr/local/include)
file(COPY "${JSMN_INCLUDE_DIR}/jsmn.h" DESTINATION jsmn)

if(MOTE_RENDER AND NOT EMSCRIPTEN)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(MOTE_GLES REQUIRED IMPORTED_TARGET glesv2)
    target_link_libraries(mote_render_dependencies INTERFACE PkgConfig::MOTE_GLES)
endif()

if(MOTE_PROGRAMS OR (MOTE_RENDER AND MOTE_TESTS))
    find_path(STB_INCLUDE_DIR stb_image_write.h REQUIRED NO_CMAKE_FIND_ROOT_PATH
        PATHS /usr/include /usr/local/include PATH_SUFFIXES stb)
    file(COPY "${STB_INCLUDE_DIR}/stb_image.h" "${STB_INCLUDE_DIR}/stb_image_write.h"
        "${STB_INCLUDE_DIR}/stb_truetype.h" DESTINATION stb)
    add_library(mote_stb INTERFACE)
    target_include_directories(mote_stb SYSTEM INTERFACE "${PROJECT_BINARY_DIR}/stb")
endif()
