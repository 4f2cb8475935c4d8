# Sources of the C libraries, for cross builds. Debian's source packages come first, since they
# can be had wherever apt works; without them, cmake/libraries.cmake downloads pinned archives.

# The name in cmake/libraries.cmake, and Debian's.
libraries=(ZLIB:zlib ZSTD:libzstd WEBP:libwebp)

# Unpacks a source package with Debian's patches, which hold its security fixes. apt gets private
# state, so this needs no root.
fetch_debian_source() (
    package=$1 folder=$2
    has apt-get || exit
    suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # apt expands this
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $suite" | head -1)
    [[ -n $mirror ]] || exit

    say "fetching the source package $package into $folder"
    mkdir -p "$cache/sources" && work=$(mktemp -d "$cache/sources/apt.XXXXXX") && cd "$work" || exit
    trap 'rm -rf "$work"' EXIT
    mkdir -p lists/partial archives/partial
    echo "deb-src $mirror $suite main" >sources.list
    apt=(apt-get -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work")
    quietly "${apt[@]}" update && quietly "${apt[@]}" source --download-only "$package/$suite" &&
        quietly dpkg-source --extract ./*.dsc unpacked && mv unpacked "$folder"
)

# Adds the sources that it finds to cmake_options.
need_library_sources() {
    if has apt-get; then need_packages dpkg-dev; fi
    local library folder
    for library in "${libraries[@]}"; do
        folder=$cache/sources/${library#*:}
        if [[ -d $folder ]] || fetch_debian_source "${library#*:}" "$folder"; then
            cmake_options+=("-DFETCHCONTENT_SOURCE_DIR_${library%:*}=$folder")
        fi
    done
}
