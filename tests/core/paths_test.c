#include "format/paths.h"
#include "support/load.h"
#include "support/test.h"

TEST(paths_give_their_extension_past_a_query_and_in_either_case) {
    CHECK(mote_name_has_extension("https://example.org/a.splat?sig=x.y#z", ".splat"));
    CHECK(mote_name_has_extension("scans/what?.SPLAT", ".splat"));
    CHECK(!mote_name_has_extension("https://example.org/a?name=b.splat", ".splat"));
    CHECK(!mote_name_has_extension("a.splat/b", ".splat"));
    CHECK(!mote_name_has_extension("a.ksplat", ".splat"));
}

TEST(paths_lose_their_escapes) {
    char path[MOTE_MAX_PATH];
    CHECK(mote_unescape_path((mote_span){(const uint8_t *)"a%20b%2F%zz%4", 13}, path));
    CHECK(strcmp(path, "a b/%zz%4") == 0);
    CHECK(!mote_unescape_path((mote_span){(const uint8_t *)"a%00", 4}, path));
}

static bool fetches(const char *path) {
    test_bytes other = test_text("bytes");
    other.name = path;
    test_bytes file = {.beside = &other, .beside_count = 1};
    const mote_load_desc desc = {.fetch = test_fetch, .user = &file};
    mote_buffer got = {0};
    const bool fetched =
        mote_fetch_beside(test_context(), &desc, (mote_request){.path = path}, &got, &test_error);
    CHECK_EQUAL(got.size, fetched ? other.size : 0);
    mote_buffer_free(test_context(), &got);
    return fetched;
}

TEST(paths_inside_a_file_never_leave_its_folder) {
    static const char *const outside[] = {"..",    "../a",    "a/../../b", "a//..", "/a",
                                          "..\\a", "C:a.bin", "file:a",    "//a/b", ""};
    for (size_t i = 0; i < MOTE_COUNT_OF(outside); i++) {
        CHECK_FAILS(fetches(outside[i]), MOTE_CORRUPT, "leaves the file's folder");
    }
    CHECK_OK(fetches("./a..b/..c/d.webp"));
}
