# Node.js, which runs the tests and the web tools, and the packages in package-lock.json.

has_recent_node() {
    has node && node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)'
}

need_node() {
    has_recent_node && return
    local folder=$cache/nodejs-22
    if [[ -x $folder/bin/node ]] || conda_install "$folder" nodejs=22; then
        PATH=$folder/bin:$PATH
    else
        need_packages nodejs npm
    fi
    has_recent_node || die "please install Node.js 20 or later; this is $(node --version)"
}

need_node_modules() {
    need_node
    [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] && return
    need_packages npm
    say "installing the npm packages into node_modules"
    (cd "$root" && quietly npm ci --ignore-scripts)
}
