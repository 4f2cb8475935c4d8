# The native hosts and the mote command.
pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)

add_library(mote_headless STATIC src/host/headless.c)
mote_configure(mote_headless)
target_link_libraries(mote_headless PUBLIC mote_render PRIVATE PkgConfig::EGL)

mote_sources(cli_sources src/cli)
add_executable(mote ${cli_sources} src/host/desktop.c)
mote_configure(mote)
target_link_libraries(mote PRIVATE mote_headless mote_stb PkgConfig::SDL2)
