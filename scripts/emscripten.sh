# Finds or installs Emscripten, and exports its folder as EMSCRIPTEN for the web preset.

emscripten_version=4.0.9
binaryen_version=121
conda_emscripten=$cache/emscripten-$emscripten_version
emsdk=$cache/emsdk-$emscripten_version

# Takes the Emscripten in a folder, if it is version 4 or later.
use_emscripten() {
    grep -Eqs '^"?([4-9]|[1-9][0-9])\.' "$1/emscripten-version.txt" && export EMSCRIPTEN=$1
}

use_own_emscripten() {
    if has em-config; then use_emscripten "$(em-config EMSCRIPTEN_ROOT)" && return; fi
    [[ -n ${EMSDK:-} ]] && use_emscripten "$EMSDK/upstream/emscripten"
}

use_conda_emscripten() {
    local folder=$conda_emscripten/lib/emscripten-$emscripten_version
    local binaryen=$cache/binaryen-$binaryen_version
    [[ -d $folder ]] || conda_install "$conda_emscripten" emscripten=$emscripten_version || return
    # The package comes with a Binaryen that is too old to link at -O3.
    [[ -d $binaryen ]] || conda_install "$binaryen" binaryen=$binaryen_version || return
    local setting="BINARYEN_ROOT = '$binaryen'"
    grep -qF "$setting" "$folder/.emscripten" || printf '\n%s\n' "$setting" >>"$folder/.emscripten"
    export EMSDK_PYTHON=$conda_emscripten/bin/python3
    use_emscripten "$folder"
}

use_emsdk() {
    if [[ ! -f $emsdk/.emscripten ]]; then
        need_packages git python3 xz-utils
        say "installing Emscripten $emscripten_version with emsdk into $emsdk"
        rm -rf "$emsdk"
        quietly git clone --depth 1 --branch $emscripten_version \
            https://github.com/emscripten-core/emsdk.git "$emsdk" &&
            quietly "$emsdk/emsdk" install $emscripten_version &&
            quietly "$emsdk/emsdk" activate $emscripten_version || return
    fi
    use_emscripten "$emsdk/upstream/emscripten"
}

need_emscripten() {
    use_own_emscripten || use_conda_emscripten || use_emsdk ||
        die "please install Emscripten 4 or later, and put it on PATH or name its emsdk in EMSDK"
}
