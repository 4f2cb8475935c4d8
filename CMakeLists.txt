cmake_minimum_required(VERSION 3.21)
project(mote VERSION 0.1.0 LANGUAGES C)

option(MOTE_RENDER "Build the renderer and the programs, which need OpenGL ES" ON)
option(MOTE_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(MOTE_WERROR "Treat warnings as errors" OFF)
option(MOTE_LIBRARIES_FROM_SOURCE "Build zlib, zstd and libwebp, in place of the system's"
    ${EMSCRIPTEN})

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

include(cmake/dependencies.cmake)

# Settings for every target of ours. Without contraction, floats round alike on all platforms.
function(mote_configure target)
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src")
    target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
    target_compile_options(${target} PRIVATE
        -ffp-contract=off -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
        -Wno-overlength-strings $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>
        $<$<BOOL:${MOTE_WERROR}>:-Werror>)
endfunction()

# Every C file in and below the given folders, which are relative to the project's root.
function(mote_sources variable)
    list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/")
    list(TRANSFORM ARGN APPEND "/*.c")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
    set(${variable} ${files} PARENT_SCOPE)
endfunction()

mote_sources(core_sources src/base src/splat src/lod src/format src/sort src/stream src/demo)
add_library(mote_core ${core_sources})
add_library(mote::core ALIAS mote_core)
mote_configure(mote_core)
target_include_directories(mote_core PUBLIC src/include)
target_include_directories(mote_core SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/jsmn")
target_link_libraries(mote_core PUBLIC mote_core_dependencies)

if(MOTE_RENDER)
    mote_sources(render_sources src/gpu src/compute src/render src/viewer)
    file(GLOB_RECURSE shaders CONFIGURE_DEPENDS glsl/*)
    if(EMSCRIPTEN)
        list(FILTER render_sources EXCLUDE REGEX "/src/(compute/[^/]+|render/(computed|gpu_mode)\\.c)$")
        list(FILTER shaders EXCLUDE REGEX "/glsl/compute/[^/]+$")
    else()
        list(FILTER render_sources EXCLUDE REGEX "/gpu_mode_absent\\.c$")
    endif()
    list(JOIN shaders "|" shader_list)
    add_custom_command(OUTPUT glsl_files.c DEPENDS ${shaders} cmake/embed.cmake VERBATIM
        COMMAND "${CMAKE_COMMAND}" -DOUTPUT=glsl_files.c "-DINPUTS=${shader_list}"
                -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake")

    add_library(mote_render ${render_sources} glsl_files.c)
    add_library(mote::render ALIAS mote_render)
    mote_configure(mote_render)
    target_link_libraries(mote_render PUBLIC mote_core mote_render_dependencies)

    if(EMSCRIPTEN)
        include(cmake/web.cmake)
    else()
        include(cmake/desktop.cmake)
    endif()
endif()

if(MOTE_TESTS)
    add_subdirectory(tests)
    if(MOTE_RENDER AND NOT EMSCRIPTEN)
        add_subdirectory(examples)
    endif()
    if(MOTE_RENDER AND EXISTS "${PROJECT_SOURCE_DIR}/bench/CMakeLists.txt")
        add_subdirectory(bench)
    endif()
endif()
