# The examples see only the public headers.
function(mote_example_settings target)
    mote_configure(${target})
    set_target_properties(${target} PROPERTIES INCLUDE_DIRECTORIES "")
endfunction()

add_library(example_host STATIC host.c)
mote_example_settings(example_host)
target_link_libraries(example_host PUBLIC mote::render PRIVATE PkgConfig::EGL)

foreach(name minimal mesh objects generator modifier views)
    add_executable(example_${name} ${name}.c)
    mote_example_settings(example_${name})
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(example_${name} PRIVATE example_host)
endforeach()
