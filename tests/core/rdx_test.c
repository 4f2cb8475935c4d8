/* RDX files as splats: the decoder and the encoder. */
#include "base/memory.h"
#include "splat/axes.h"
#include "splat/bundles.h"
#include "support/rdx.h"
#include "support/test.h"

#define DEF(channels) "{\"def\":{\"channels\":{" channels "},\"packing\":1,\"serialize\":true}"
#define EXT "\"extSplats\":" DEF("\"extA\":\"uint32x4\",\"extB\":\"uint32x4\"") "}"
#define SH "\"extSh\":" DEF("\"extShA\":\"uint32x4\"") ",\"meta\":{\"degree\":3}}"
#define HEAD "\"version\":1,\"count\":2,\"chunkSize\":4096,\"meta\":{},\"bundles\":{" EXT "," SH "}"
#define ROWS "{\"start\":0,\"count\":2}"

/* Two splats with the words of the layouts' worked example; the second is at x = 2. */
static test_bytes example_chunk(const char *json, uint32_t payloads, size_t rows) {
    static uint32_t words[3][8] = {
        {0x3F800000, 0xC0000000, 0x3F000000, 0x60FFFC92, 0x40000000, 0, 0, 0x60000000},
        {0x840D3399, 0xBD8CB98C, 0xFF40398C, 0x7A9EAB55, 0x840D3399, 0, 0x00FF0000, 0},
        {0x72996633, 0x78000000, 0x71801AE6}};
    test_bytes channels[3] = {0};
    for (int i = 0; i < 3; i++) {
        test_put(&channels[i], words[i], 16 * rows);
    }
    return test_rdx_chunk_by_hand(json, channels, payloads, 16);
}

static test_bytes example(void) {
    return test_rdx_by_hand(HEAD, example_chunk(ROWS, 3, 2));
}

/* The example, with the first `old` in its header replaced. */
static test_bytes example_with(const char *old, const char *replacement) {
    const char *head = HEAD, *at = strstr(head, old);
    CHECK(at);
    test_bytes text = {0};
    test_put_text(&text, "%.*s%s%s%c", (int)(at - head), head, replacement, at + strlen(old), 0);
    return test_rdx_by_hand((const char *)text.bytes, example_chunk(ROWS, 3, 2));
}

static mote_cloud *load(test_bytes file, mote_storage storage) {
    const mote_load_desc desc = {
        .name = file.name, .storage = storage, .fetch = test_fetch, .user = &file};
    mote_cloud *cloud =
        mote_cloud_load_memory(test_context(), file.bytes, file.size, &desc, &test_error);
    CHECK_OK(cloud);
    return cloud;
}

TEST(rdx_built_by_hand_gives_the_worked_example) {
    const test_splats splats = test_load(example());
    const float *row = test_row(&splats, 0);
    CHECK(splats.info.count == 2 && splats.info.sh_degree == 1 && splats.info.version == 1);
    CHECK(splats.info.has_pbr && splats.info.axes == MOTE_AXES_UNKNOWN && !splats.warnings[0]);
    CHECK(row[0] == 1 && row[1] == -2 && row[2] == 0.5F && test_row(&splats, 1)[0] == 2);
    CHECK_NEAR(row[MOTE_LOG_SCALE + 1], log(0.25), 0.0005);
    CHECK_NEAR(row[MOTE_ROTATION + 2], -3 / sqrt(30), 0.002);
    CHECK_NEAR(row[MOTE_OPACITY], log(3), 1e-6);
    CHECK_NEAR(0.5 + MOTE_SH_C0 * row[MOTE_DC + 2], -0.1, 0.004);
    CHECK_NEAR(row[MOTE_SH + 6], -0.45, 0.001);
    CHECK_NEAR(splats.extras[0].pbr[MOTE_NORMAL + 1], 0.6, 0.001);
    CHECK_NEAR(splats.extras[0].pbr[MOTE_ROUGHNESS], 0.25, 0.002);
}

TEST(rdx_meta_gives_the_info) {
    mote_info info =
        test_load(example_with("{}", "{\"format\":\"spz\",\"antialiased\":true}")).info;
    CHECK(info.antialiased && info.axes == MOTE_AXES_RUB && !info.axes_recorded && info.up[1] == 1);
    info =
        test_load(example_with("{}", "{\"coordinateSystem\":\"RFU\",\"safeOrbitCamera\":"
                                     "{\"elevationMin\":-1,\"elevationMax\":1,\"radiusMin\":2}}"))
            .info;
    CHECK(info.axes == MOTE_AXES_RFU && info.axes_recorded && info.up[2] == 1);
    CHECK(info.safe_orbit.is_set && info.safe_orbit.min_elevation == -1 &&
          info.safe_orbit.min_radius == 2);
}

TEST(rdx_passes_the_checks_of_every_decoder) {
    const test_bytes file = example();
    test_check_any_pieces(file);
    test_check_prefixes_are_refused(file);
    test_check_allocation_failures(file);
    test_check_skipping_sh(file);
    test_check_mutations(file, 3000);
}

TEST(rdx_with_a_tampered_header_is_refused) {
    static const struct {
        const char *old, *replacement;
        mote_status status;
        const char *words;
    } cases[] = {
        {"\"version\":1", "\"version\":2", MOTE_UNSUPPORTED, "version 2"},
        {"\"count\":2", "\"count\":-2", MOTE_CORRUPT, "\"count\""},
        {"\"count\":2", "\"count\":3", MOTE_CORRUPT, "not 3 from row 0"},
        {"\"count\":2", "\"count\":4097", MOTE_CORRUPT, "rows need 2"},
        {"\"count\":2", "\"count\":3e9", MOTE_LIMIT, "count"},
        {"2,\"chunkSize\":4096", "16777216,\"chunkSize\":16777216", MOTE_LIMIT, "512 MiB"},
        {"4096", "4000", MOTE_CORRUPT, "chunkSize"},
        {"4096", "0", MOTE_CORRUPT, "chunkSize"},
        {"{}", "[]", MOTE_CORRUPT, "JSON object"},
        {"uint32x4", "uint64x2", MOTE_UNSUPPORTED, "unknown format"},
        {"uint32x4", "uint32x0", MOTE_UNSUPPORTED, "unknown format"},
        {"uint32x4", "float32x4", MOTE_UNKNOWN_FORMAT, "no splats"},
        {"extB", "extA", MOTE_CORRUPT, "of its own"},
        {"extSh\"", "extSplats\"", MOTE_CORRUPT, "already"},
        {"extShA", "extShB", MOTE_CORRUPT, "whole degree"},
        {"\"packing\":1", "\"packing\":3", MOTE_CORRUPT, "packing"},
        {"\"def\"", "\"fed\"", MOTE_CORRUPT, "\"def\""},
        {"," SH, "", MOTE_CORRUPT, "3 payloads for 2 channels"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        CHECK_FAILS(test_loads(example_with(cases[i].old, cases[i].replacement)), cases[i].status,
                    cases[i].words);
    }
    test_bytes file = example();
    file.bytes[7] = 0x7F;
    CHECK_FAILS(test_loads(file), MOTE_LIMIT, "header");
    CHECK_FAILS(test_loads(example_chunk(ROWS, 3, 2)), MOTE_UNKNOWN_FORMAT, "one chunk");
}

static bool loads_with(test_bytes chunk) {
    return test_loads(test_rdx_by_hand(HEAD, chunk));
}

static bool loads_with_byte(size_t offset, uint8_t change) {
    const test_bytes chunk = example_chunk(ROWS, 3, 2);
    chunk.bytes[offset] ^= change;
    return loads_with(chunk);
}

TEST(rdx_with_a_tampered_chunk_is_refused) {
    enum { SIZES = 48, FIRST_PAYLOAD = 64 };
    CHECK_FAILS(loads_with(example_chunk("{\"start\":1,\"count\":2}", 3, 2)), MOTE_CORRUPT,
                "from row 1");
    CHECK_FAILS(loads_with(example_chunk(ROWS, 2, 2)), MOTE_CORRUPT, "2 payloads");
    CHECK_FAILS(loads_with(example_chunk(ROWS, 3, 1)), MOTE_CORRUPT, "less than");
    CHECK_FAILS(loads_with_byte(3, 1), MOTE_CORRUPT, "does not begin");
    CHECK_FAILS(loads_with_byte(7, 0xFF), MOTE_CORRUPT, "beyond");
    CHECK_FAILS(loads_with_byte(SIZES + 3, 0xFF), MOTE_CORRUPT, "beyond");
    CHECK_FAILS(loads_with_byte(FIRST_PAYLOAD + 20, 1), MOTE_CORRUPT, "chunk 0");
    test_bytes chunk = example_chunk(ROWS, 3, 2), file = example();
    test_put_integer(&chunk, 0, 8);
    CHECK_FAILS(loads_with(chunk), MOTE_CORRUPT, "multiple of 16");
    test_put_integer(&chunk, 0, 8);
    CHECK_FAILS(loads_with(chunk), MOTE_CORRUPT, "follow its last payload");
    test_put(&file, "", 1);
    CHECK_FAILS(test_loads(file), MOTE_CORRUPT, "follow the last chunk");
}

TEST(rdx_that_claims_millions_of_rows_takes_little_memory) {
    const char *head =
        "\"version\":1,\"count\":8192000,\"chunkSize\":8192000,\"bundles\":{" EXT "}";
    const test_bytes chunk = example_chunk("{\"start\":0,\"count\":8192000}", 2, 2);
    CHECK_FAILS(test_loads(test_rdx_by_hand(head, chunk)), MOTE_CORRUPT, "too short");
    CHECK(test_peak_bytes() < 2 << 20);
}

TEST(rdx_chunk_set_loads_as_the_whole_file_does) {
    mote_table *table = test_splat_table(4100, MOTE_LAYOUT_PACKED, MOTE_SH_PACKED, 1);
    const test_bytes file = test_rdx_write(table, TEST_RDX_REWRITTEN);
    test_bytes set = test_rdx_write(table, TEST_RDX_SET);
    mote_table_destroy(table);
    const test_splats whole = test_load(file), parts = test_load(set);
    test_check_same_splats(&parts, &whole);
    test_check_any_pieces(file);
    test_check_any_pieces(set);
    test_check_skipping_sh(set);
    test_put((test_bytes *)&set.beside[1], "", 1);
    CHECK_FAILS(test_loads(set), MOTE_CORRUPT, "chunk 1: it is longer");
    set.beside_count = 1;
    CHECK_FAILS(test_loads(set), MOTE_IO, "scene-1.rdx");
    set.beside_count = 0;
    CHECK_FAILS(test_loads(set), MOTE_TRUNCATED, "scene-0.rdx");
}

TEST(rdx_as_stored_keeps_its_layout_encoding_bits_and_other_bundles) {
    const mote_splat_bundle packed = {.layout = MOTE_LAYOUT_PACKED, .encoding = {{-1, 2}, {-8, 0}}};
    mote_table *ext = test_splat_table(5000, MOTE_LAYOUT_EXT, MOTE_SH_PACKED, 2);
    mote_table *table = mote_table_with_layout(ext, NULL, &packed, &test_error);
    CHECK_OK(table && mote_table_add(table, &mote_label_bundle, &test_error));
    CHECK_OK(mote_table_set_meta(table, "{\"antialiased\": false}", &test_error));
    const test_bytes file = test_rdx_write(table, TEST_RDX_PIPED);
    CHECK(strstr(test_load(file).warnings, "labels"));

    mote_cloud *stored = load(file, (mote_storage){.as_stored = true});
    test_check_same_tables(mote_cloud_table(stored), table);
    mote_cloud *same =
        load(file, (mote_storage){.layout = MOTE_LAYOUT_PACKED, .sh_codec = MOTE_SH_PACKED});
    mote_table_remove(table, "shLabel");
    CHECK_OK(mote_table_set_meta(table, NULL, &test_error));
    test_check_same_tables(mote_cloud_table(same), table);
    mote_cloud *plain = load(file, (mote_storage){0});
    CHECK(mote_table_bundle(mote_cloud_table(plain), "extSplats") &&
          mote_table_bundle(mote_cloud_table(plain), "extSh"));
    CHECK_NEAR(test_splat_at(mote_cloud_table(plain), 4999).color[0],
               test_splat_at(table, 4999).color[0], 0.004);
    mote_cloud_release(plain);
    mote_cloud_release(same);
    mote_cloud_release(stored);
    mote_table_destroy(table);
    mote_table_destroy(ext);
}

/* Node 0 has the children 1 and 2, and node 2 the children 3 and 4. Leaf 3 is not finite. */
static test_bytes spoilt_tree(mote_layout layout, uint32_t second_family) {
    mote_table *table = test_splat_table(5, layout, MOTE_SH_EXT, 1);
    CHECK_OK(mote_table_add(table, &mote_tree_bundle, &test_error));
    mote_node *nodes = mote_table_write(table, "lodTree", "node", &test_error);
    nodes[0] = (mote_node){.child_count = 2, .child_start = 1};
    nodes[2] = (mote_node){.child_count = 2, .child_start = second_family};
    const mote_bundle *splats = mote_table_bundle_at(table, 0);
    const char *last = splats->channels[splats->channel_count - 1].name;
    mote_texel *texels = mote_table_write(table, splats->name, last, &test_error);
    texels[3].word[layout == MOTE_LAYOUT_COV ? 3 : 1] = 0x7E00;
    const test_bytes file = test_rdx_write(table, TEST_RDX_PIPED);
    mote_table_destroy(table);
    return file;
}

TEST(rdx_tree_is_checked_screened_and_kept_or_flattened) {
    for (mote_layout layout = MOTE_LAYOUT_EXT; layout <= MOTE_LAYOUT_PACKED; layout++) {
        const test_bytes file = spoilt_tree(layout, 3);
        const test_splats leaves = test_load(file), nodes = test_load_with(file, TEST_KEEP_TREE);
        CHECK(leaves.info.count == 2 && strstr(leaves.warnings, "dropped 1 splat"));
        CHECK(nodes.extras[2].child_start == 3 && strstr(nodes.warnings, "hid 1 splat"));
        mote_cloud *flat = load(file, (mote_storage){0});
        mote_cloud *tree = load(file, (mote_storage){.keep_tree = true, .as_stored = true});
        const mote_info *info = mote_cloud_info(flat);
        CHECK(info->count == 2 && info->flattened && !info->has_tree);
        CHECK_NEAR(test_splat_at(mote_cloud_table(flat), 1).center[0], test_row(&nodes, 4)[0], 0);
        CHECK(mote_cloud_info(tree)->count == 5 && mote_cloud_info(tree)->has_tree);
        CHECK_NEAR(test_splat_at(mote_cloud_table(tree), 3).opacity, 0, 0);
        mote_cloud_release(flat);
        mote_cloud_release(tree);
        CHECK_FAILS(test_loads(spoilt_tree(layout, 2)), MOTE_CORRUPT, "before its children");
        CHECK_FAILS(test_loads(spoilt_tree(layout, 4)), MOTE_CORRUPT, "beyond the last");
        test_check_allocation_failures(file);
        test_check_mutations(file, 500);
    }
}

TEST(rdx_pbr_that_begins_in_a_later_chunk_is_kept_or_reported) {
    mote_table *table = test_splat_table(4097, MOTE_LAYOUT_EXT, MOTE_SH_EXT, 0);
    CHECK_OK(mote_table_set_pbr(table, NULL, 4096, 1, &(mote_pbr){.metallic = 1}, &test_error));
    const test_bytes file = test_rdx_write(table, TEST_RDX_PIPED);
    mote_cloud *cloud = load(file, (mote_storage){0});
    CHECK(mote_cloud_info(cloud)->has_pbr && strstr(test_load(file).warnings, "dropped PBR"));
    CHECK_OK(mote_table_set_meta(table, "{\"pbr\":true}", &test_error));
    CHECK(test_load(test_rdx_write(table, TEST_RDX_PIPED)).extras[4096].pbr[MOTE_METALLIC] == 1);
    mote_cloud_release(cloud);
    mote_table_destroy(table);
}

TEST(rdx_encoder_drops_nothing) {
    mote_info info = {.count = 3000,
                      .sh_degree = 4,
                      .antialiased = true,
                      .has_pbr = true,
                      .has_tree = true,
                      .safe_orbit = {true, -1, 1, 0.1F}};
    mote_info_set_axes(&info, MOTE_AXES_LUF, true);
    const test_splats splats = test_random_splats(info);
    const char *warnings;
    const test_bytes file = test_write(&splats, (mote_write_desc){.format = "rdx"}, &warnings);
    const test_splats back = test_load_with(file, TEST_KEEP_TREE);
    CHECK(!warnings[0] && back.info.antialiased && back.info.axes == MOTE_AXES_LUF);
    CHECK(back.info.sh_degree == 4 && back.info.safe_orbit.min_radius == 0.1F);
    for (uint32_t i = 0; i < info.count; i++) {
        CHECK_NEAR(test_row(&back, i)[2], test_row(&splats, i)[2], 0);
        CHECK_NEAR(test_row(&back, i)[MOTE_SH + i % 72], test_row(&splats, i)[MOTE_SH + i % 72],
                   0.001);
        CHECK_NEAR(back.extras[i].pbr[i % 5], splats.extras[i].pbr[i % 5], 0.002);
        CHECK_NEAR(back.extras[i].excess, splats.extras[i].excess, 0.008);
        CHECK_EQUAL(back.extras[i].child_start, splats.extras[i].child_start);
    }
}

TEST(rdx_encoder_writes_no_splats_and_several_chunks) {
    static const uint32_t counts[] = {0, 65536, 2 * 65536 + 7};
    test_context_with_threads(1);
    for (size_t i = 0; i < MOTE_COUNT_OF(counts); i++) {
        const test_splats splats = test_random_splats((mote_info){.count = counts[i]});
        mote_cloud *cloud =
            load(test_write(&splats, (mote_write_desc){.format = "rdx"}, NULL), (mote_storage){0});
        const mote_texel *a = mote_table_read(mote_cloud_table(cloud), "extSplats", "extA");
        CHECK_EQUAL(mote_cloud_info(cloud)->count, counts[i]);
        for (uint32_t row = 0; row < counts[i]; row++) {
            CHECK_EQUAL(a[row].word[0], mote_float_bits(test_row(&splats, row)[0]));
        }
        mote_cloud_release(cloud);
    }
}

TEST(rdx_encoder_reports_every_failure) {
    const test_splats splats = test_random_splats((mote_info){.count = 20, .sh_degree = 1});
    test_check_write_failures(&splats, (mote_write_desc){.format = "rdx"});
}
