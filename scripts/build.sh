# Builds the presets of CMakePresets.json, each into build/PRESET. "site" is "web" without its tests.

build_tools=(cmake ninja-build libjsmn-dev)
native_packages=(build-essential pkg-config zlib1g-dev libzstd-dev libwebp-dev libstb-dev
    libsdl2-dev libegl-dev libgles-dev libegl-mesa0 libgl1-mesa-dri libcurl4-openssl-dev
    libfontconfig-dev)

configure() {
    local cmake_options=()
    case $1 in
    native | sanitize | tsan | fuzz | coverage)
        need_packages "${build_tools[@]}" "${native_packages[@]}"
        ;;
    web)
        need_packages "${build_tools[@]}" libstb-dev
        need_node_modules
        need_emscripten
        need_library_sources
        ;;
    aarch64)
        need_packages "${build_tools[@]}" gcc-aarch64-linux-gnu libc6-dev-arm64-cross
        need_library_sources
        ;;
    *) die "there is no preset named $1; try native, web, site, sanitize, tsan, coverage, fuzz or aarch64" ;;
    esac
    quietly cmake -S "$root" --preset "$1" "${cmake_options[@]}"
}

build() {
    local preset progress=quietly
    if [[ -t 2 ]]; then progress=; fi
    for preset; do
        configure "${preset/site/web}"
        say "building $preset"
        (cd "$root" && $progress cmake --build --preset "$preset" >&2)
    done
}
