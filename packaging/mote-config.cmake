# Gives mote::core, and mote::render where it is installed and OpenGL ES is there.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(ZLIB)
find_dependency(PkgConfig)

pkg_check_modules(MOTE_CODECS QUIET IMPORTED_TARGET libzstd libwebp)
if(NOT MOTE_CODECS_FOUND)
    set(mote_FOUND FALSE)
    set(mote_NOT_FOUND_MESSAGE "Mote needs the development files of zstd and libwebp.")
    return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/mote-core.cmake")

pkg_check_modules(MOTE_GLES QUIET IMPORTED_TARGET glesv2)
if(MOTE_GLES_FOUND)
    include("${CMAKE_CURRENT_LIST_DIR}/mote-render.cmake" OPTIONAL)
endif()

foreach(mote_component IN LISTS mote_FIND_COMPONENTS)
    if(mote_FIND_REQUIRED_${mote_component} AND NOT TARGET mote::${mote_component})
        set(mote_FOUND FALSE)
        set(mote_NOT_FOUND_MESSAGE
            "There is no mote::${mote_component}; mote::render needs the development files of OpenGL ES.")
    endif()
endforeach()
