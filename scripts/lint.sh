# Static checks of every file that git knows or does not ignore.

# Lists files by git pathspec. Names in this project hold no spaces.
files() {
    git ls-files --cached --others --exclude-standard -- "$@" | xargs ls -d 2>/dev/null || true
}

c_files() {
    files '*.c' '*.h'
}

script_files() {
    files '*.ts' '*.js' '*.mjs' '*.css'
}

# The C files that a preset compiles.
compiled_in() {
    files '*.c' | while read -r file; do
        if grep -qF "/$file\"" "build/$1/compile_commands.json"; then echo "$file"; fi
    done
}

tidy() {
    xargs -r -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy --quiet "$@" 2>&1 |
        sed '/^[0-9]* warnings* generated\.$/d'
}

lint_clang_format() {
    c_files | xargs clang-format --dry-run --Werror
}

lint_prettier() {
    script_files | xargs node_modules/.bin/prettier --check --log-level warn
}

lint_layers() {
    files 'src/*.c' 'src/*.h' | xargs node scripts/layers.mjs
}

lint_shellcheck() {
    { files | xargs grep -lIE '^#(!.*[/ ]| shellcheck shell=)(ba)?sh$' || true; } |
        xargs shellcheck --external-sources --check-sourced --source-path=SCRIPTDIR
}

lint_eslint() {
    node_modules/.bin/eslint --max-warnings 0
}

lint_tsc() {
    node_modules/.bin/tsc
}

lint_clang_tidy() {
    compiled_in native | tidy -p build/native
}

# What only the web build compiles. emcc adds these arguments itself, so the database lacks them.
lint_clang_tidy_web() {
    local sysroot
    sysroot=$("$EMSCRIPTEN/em-config" CACHE)/sysroot
    comm -13 <(compiled_in native | sort) <(compiled_in web | sort) |
        tidy -p build/web --extra-arg={--target=wasm32-unknown-emscripten,--sysroot="$sysroot"} \
            --extra-arg=-isystem"$sysroot/include/compat"
}

command_lint() {
    cd "$root" || exit
    need_packages git clang-format clang-tidy shellcheck
    configure native
    configure web
    (($#)) || set -- clang-format prettier layers shellcheck eslint tsc clang-tidy clang-tidy-web
    local check failed=()
    for check; do
        has "lint_${check//-/_}" || die "there is no check named $check"
        say "lint: $check"
        "lint_${check//-/_}" || failed+=("$check")
    done
    ((${#failed[@]} == 0)) || die "lint failed: ${failed[*]}"
    say "lint passed"
}

command_format() {
    cd "$root" || exit
    need_packages git clang-format
    need_node_modules
    c_files | xargs clang-format -i
    script_files | xargs node_modules/.bin/prettier --write --log-level warn
}
