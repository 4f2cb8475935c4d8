# What `cmake --install` and CPack deliver.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/mote")
file(RELATIVE_PATH pc_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")

function(mote_install_library name)
    set_target_properties(mote_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS mote_${name} mote_${name}_dependencies EXPORT ${name}
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(EXPORT ${name} NAMESPACE mote:: FILE mote-${name}.cmake DESTINATION "${package_folder}")
    configure_file(packaging/mote-${name}.pc.in mote-${name}.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/mote-${name}.pc"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

mote_install_library(core)
if(MOTE_RENDER)
    mote_install_library(render)
endif()
install(DIRECTORY src/include/mote TYPE INCLUDE)

# Every later release runs a program that was written for an earlier one.
write_basic_package_version_file(mote-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES packaging/mote-config.cmake "${PROJECT_BINARY_DIR}/mote-config-version.cmake"
    DESTINATION "${package_folder}")

mote_write_licenses("${PROJECT_BINARY_DIR}/mote-licenses.txt")
install(FILES "${PROJECT_BINARY_DIR}/mote-licenses.txt" TYPE DOC RENAME copyright)

if(MOTE_PROGRAMS)
    install(TARGETS mote)
    install(FILES packaging/completion.bash RENAME mote
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
    if(NOT CMAKE_CROSSCOMPILING)
        add_custom_command(TARGET mote POST_BUILD VERBATIM
            COMMAND "${CMAKE_COMMAND}" -DMOTE=$<TARGET_FILE:mote> -DOUTPUT=mote.1
                    -P "${PROJECT_SOURCE_DIR}/cmake/man_page.cmake")
        install(FILES "${PROJECT_BINARY_DIR}/mote.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
    endif()

    # `mote publish` looks for them here, from its own place.
    set(MOTE_WEB "${PROJECT_SOURCE_DIR}/build/web/dist" CACHE PATH "The web build to install")
    install(CODE "
        file(GLOB files \"${MOTE_WEB}/mote*.js\" \"${MOTE_WEB}/mote*.wasm\" \"${MOTE_WEB}/mote*.txt\")
        if(NOT files)
            message(WARNING \"mote publish will lack the widget: run ./dev build site first\")
        endif()
        file(INSTALL \${files} DESTINATION \"\${CMAKE_INSTALL_PREFIX}/share/mote/web\"
            FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)")
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Mote maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl-mesa0, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pkg-config, zlib1g-dev, libzstd-dev, libwebp-dev, libgles-dev")
include(CPack)
