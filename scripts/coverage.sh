# Line coverage of src/, from the native suites. What only the web build compiles is not counted.

command_coverage() {
    need_packages gcovr
    local folder=$root/build/coverage
    if [[ -d $folder ]]; then find "$folder" -name '*.gcda' -delete; fi
    "$root/dev" test coverage/core coverage/gpu coverage/cli
    mkdir -p "$folder/report"
    gcovr --root "$root" --filter "$root/src/" "$folder" \
        --txt "$folder/report/lines.txt" --html-details "$folder/report/index.html" --print-summary
    echo "$folder/report/index.html"
}
