#include "format/rad/rad_chunk.h"
#include "splat/codec.h"
#include "support/load.h"
#include "support/test.h"

/* The JSON here has ' for ". */
static void put_json(test_bytes *out, const char *magic, test_bytes json) {
    test_put(out, magic, 4);
    test_put_integer(out, json.size, 4);
    for (size_t i = 0; i < json.size; i++) {
        test_put(out, json.bytes[i] == '\'' ? (const uint8_t *)"\"" : &json.bytes[i], 1);
    }
    test_put_integer(out, 0, -json.size % 8);
}

typedef struct draft {
    test_bytes list, payload;
} draft;

static void add(draft *chunk, const char *name, const char *members, const void *bytes,
                size_t size) {
    test_put_text(&chunk->list, "%s{'offset':%zu,'bytes':%zu,'property':'%s','encoding':%s}",
                  chunk->list.size ? "," : "", chunk->payload.size, size, name, members);
    test_put(&chunk->payload, bytes, size);
    test_put_integer(&chunk->payload, 0, -size % 8);
}
#define ADD(chunk, name, members, type, ...)                                                       \
    add(chunk, name, members, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

/* Every chunk here has two splats. */
static test_bytes finish(draft chunk, int base) {
    test_bytes json = {0}, out = {0};
    test_put_text(&json, "{'version':1,'base':%d,'count':2,'payload_bytes':%zu,'properties':[",
                  base, chunk.payload.size);
    test_put(&json, chunk.list.bytes, chunk.list.size);
    test_put_text(&json, "]}");
    put_json(&out, "RADC", json);
    test_put_integer(&out, chunk.payload.size, 8);
    test_put(&out, chunk.payload.bytes, chunk.payload.size);
    return out;
}

/* Spark's usual encodings, with "gz" in each of its forms. */
static draft usual(void) {
    draft chunk = {0};
    test_bytes alpha = {0};
    test_put_gzip(&alpha, test_text("\x66\xCC"));
    ADD(&chunk, "center", "'f32_lebytes'", uint8_t, 0, 1, 0, 0, 0, 0, /**/ 0, 0, 0, 0, 0, 0, /**/
        0x80, 0x80, 0, 0, 0x40, 0x40, /**/ 0x3F, 0x3F, 0x40, 0xC0, 0x40, 0xC0);
    add(&chunk, "alpha", "'r8','min':0,'max':2,'compression':'gz'", alpha.bytes, alpha.size);
    ADD(&chunk, "rgb", "'r8_delta','min':-1,'max':4,'compression':'gz'", uint8_t,
        /* a stored block */ 1, 6, 0, 0xF9, 0xFF, /**/ 51, 51, 255, 1, 0, 51);
    ADD(&chunk, "scales", "'ln_0r8','min':-12,'max':9,'compression':'gz'", uint8_t,
        /* zlib */ 0x78, 1, 1, 6, 0, 0xF9, 0xFF, /**/ 1, 1, 0, 128, 255, 255, /**/ 4, 0x8E, 2,
        0x81);
    ADD(&chunk, "orientation", "'oct88r8','compression':'gz'", uint8_t, 255, 255, 255, 0, 0, 85);
    return chunk;
}

static void check_values(const float *actual, const double *expected, int count) {
    for (int i = 0; i < count; i++) {
        CHECK_NEAR(actual[i], expected[i], 1e-5);
    }
}

static double dc(double color) {
    return (color - 0.5) / MOTE_SH_C0;
}

/* Plane v has v and then -v, in steps of 1/64. */
static void add_band(draft *chunk, const char *name, int width, bool as_deltas) {
    int8_t bytes[2 * 21];
    for (int v = 0; v < width; v++) {
        bytes[2 * v] = (int8_t)v;
        bytes[2 * v + 1] = (int8_t)(as_deltas ? -2 * v : -v);
    }
    add(chunk, name, as_deltas ? "'s8_delta','max':1.984375" : "'s8','max':1.984375", bytes,
        2 * (size_t)width);
}

TEST(rad_usual_encodings_are_decoded_by_the_formulas) {
    draft chunk = usual();
    add_band(&chunk, "sh1", 9, false);
    add_band(&chunk, "sh2", 15, true);
    add_band(&chunk, "sh3", 21, false);
    ADD(&chunk, "novelty", "'u16'", uint16_t, 1, 2);
    const test_splats splats = test_load(finish(chunk, 0));
    const float *first = test_row(&splats, 0), *second = test_row(&splats, 1);
    check_values(second, (double[]){1, -2, -3, -12, -1.5, 9, 0, 0, -0.5, sqrt(0.75)}, MOTE_OPACITY);
    check_values(second + MOTE_DC, (double[]){dc(1), dc(-1), dc(0)}, 3);
    CHECK(second[0] == nextafterf(1, 2) && first[MOTE_LOG_SCALE + 1] == -INFINITY);
    CHECK_NEAR(first[MOTE_OPACITY], log(4), 1e-5);
    CHECK_NEAR(splats.extras[1].excess, 0.6, 1e-6);
    for (int v = 0; v < 45; v++) {
        CHECK_NEAR(second[MOTE_SH + v], -(v < 9 ? v : v < 24 ? v - 9 : v - 24) / 64.0, 1e-6);
    }
    CHECK(strstr(splats.warnings, "unknown property"));
}

TEST(rad_floats_and_halves_are_decoded) {
    for (int logarithms = 0; logarithms < 2; logarithms++) {
        draft chunk = {0};
        ADD(&chunk, "center", "'f16_lebytes'", uint8_t, 0, 0, 0, 0, 0, 0x80, 0, 0x3C, 0, 0xC0, 0,
            0x44);
        ADD(&chunk, "alpha", "'f16'", uint16_t, 0, mote_half_encode(0.75F));
        ADD(&chunk, "rgb", "'f32'", float, 0, 0.25F, 0, 7, 0, -1);
        if (logarithms)
            ADD(&chunk, "scales", "'ln_f16'", uint16_t, 0xFC00, 0, 0, 0x3C00, 0, 0xC000);
        if (!logarithms) ADD(&chunk, "scales", "'f32'", float, 0, 1, 1, expf(1), 1, expf(-2));
        ADD(&chunk, "orientation", "'f32'", float, 1, 0.2F, 0.01F, -0.4F, 0, 0.4F);
        const test_splats splats = test_load(finish(chunk, 0));
        const double expected[] = {1,    -2,  4.5, 0,      1,        -2,    0.2,
                                   -0.4, 0.4, 0.8, log(3), dc(0.25), dc(7), dc(-1)};
        check_values(test_row(&splats, 1), expected, MOTE_SH);
        CHECK(test_row(&splats, 0)[MOTE_LOG_SCALE] == -INFINITY &&
              test_row(&splats, 0)[MOTE_ROTATION + 3] == 0);
    }
}

enum { CHUNKS = 3 };

/* The root has 1 and 2, which straddle two chunks; 1 has 3 to 5. Splat i has the label
 * `entries - 1 - i`, and entry e starts with the value e % 100 / 64. */
static test_bytes tree_chunk(int index, uint32_t entries) {
    draft chunk = usual();
    if (index == 0) {
        uint8_t *codes = test_alloc(9 * (size_t)entries);
        for (uint32_t e = 0; e < entries; e++) {
            codes[e] = (uint8_t)(e % 100);
        }
        add(&chunk, "sh1_code", "'s8','max':1.984375", codes, 9 * (size_t)entries);
    }
    const uint32_t label = entries - 1 - 2 * (uint32_t)index;
    if (entries > 65536) ADD(&chunk, "sh_label", "'u32'", uint32_t, label, label - 1);
    if (entries <= 65536)
        ADD(&chunk, "sh_label", "'u16'", uint16_t, (uint16_t)label, (uint16_t)(label - 1));
    ADD(&chunk, "child_count", "'u32'", uint32_t, index ? 0 : 2, index ? 0 : 3);
    ADD(&chunk, "child_start", "'u32'", uint32_t, index ? 0 : 1, index ? 0 : 3);
    return finish(chunk, 2 * index);
}

/* With Radix's keys. The chunks are external from `first_external` on. */
static test_bytes tree_file(uint32_t entries, int first_external) {
    static const char *const names[CHUNKS] = {"a-0.radc", "a-1.radc", "sub/a-2.radc"};
    test_bytes *chunks = test_alloc(CHUNKS * sizeof *chunks), json = {0}, body = {0};
    test_put_text(&json,
                  "{'version':1,'type':'gsplat','count':6,'max_sh':1,'lod_tree':true,"
                  "'chunkSize':2,'sh_code_count':%u,'chunks':[",
                  entries);
    for (int i = 0; i < CHUNKS; i++) {
        chunks[i] = tree_chunk(i, entries);
        chunks[i].name = names[i];
        test_put_text(&json, "%s{'bytes':%zu,", i ? "," : "", chunks[i].size);
        if (i >= first_external) {
            test_put_text(&json, "'offset':0,'filename':'%s'}", names[i]);
        } else {
            test_put_text(&json, "'offset':%zu}", body.size);
            test_put(&body, chunks[i].bytes, chunks[i].size);
        }
    }
    test_put_text(&json, "]}");
    test_bytes file = {.beside = chunks, .beside_count = CHUNKS};
    put_json(&file, "RAD0", json);
    if (body.size > 0) test_put(&file, body.bytes, body.size);
    return file;
}

TEST(rad_tree_and_palette_span_chunks_inside_and_beside_the_file) {
    const uint32_t sizes[] = {7, 65536, 70001};
    for (int i = 0; i < 3; i++) {
        const test_bytes file = tree_file(sizes[i], i == 0 ? CHUNKS : i - 1);
        const test_splats tree = test_load_with(file, TEST_KEEP_TREE), leaves = test_load(file);
        CHECK(tree.info.has_tree && tree.info.count == 6 && tree.info.sh_degree == 1);
        CHECK(tree.extras[1].child_start == 3 && tree.extras[1].child_count == 3);
        CHECK(leaves.info.flattened && leaves.info.count == 4);
        for (uint32_t node = 0; node < 6; node++) {
            CHECK_NEAR(test_row(&tree, node)[MOTE_SH], (sizes[i] - 1 - node) % 100 / 64.0, 1e-6);
        }
        CHECK_OK(test_loads(file));
    }
}

TEST(rad_chunks_open_in_any_order) {
    const test_bytes file = tree_file(7, CHUNKS);
    mote_batch *batch = test_alloc(sizeof *batch);
    rad_header header;
    CHECK_OK(mote_rad_header_parse(test_context(), file.bytes, &header, &test_error));
    for (uint32_t i = header.chunk_count; i-- > 0;) {
        const mote_span bytes = {file.bytes + header.chunks[i].offset,
                                 (size_t)header.chunks[i].size};
        const rad_chunk_desc desc = {.palette_size = header.palette_size};
        rad_chunk chunk;
        CHECK_OK(mote_rad_chunk_open(test_context(), bytes, desc, &chunk, &test_error));
        mote_rad_chunk_read(&chunk, 1, batch);
        CHECK(chunk.base == 2 * i && batch->count == 1 && batch->label[0] == 5 - 2 * i);
        mote_rad_chunk_release(test_context(), &chunk);
    }
    mote_rad_header_release(test_context(), &header);
}

static test_bytes lone_family(int base, uint16_t children) {
    draft chunk = usual();
    ADD(&chunk, "child_count", "'u16'", uint16_t, children, 0);
    ADD(&chunk, "child_start", "'u32'", uint32_t, (uint32_t)base + 1, 0);
    return finish(chunk, base);
}

TEST(rad_lone_chunk_gives_the_finest_splats_that_it_has) {
    const test_splats whole = test_load_with(lone_family(0, 1), TEST_KEEP_TREE);
    CHECK(whole.info.has_tree && whole.extras[0].child_count == 1 && !*whole.warnings);
    for (int base = 0; base <= 10; base += 10) {
        const test_splats child = test_load(lone_family(base, 1)),
                          parent = test_load(lone_family(base, 2));
        CHECK(child.info.count == 1 && test_row(&child, 0)[1] == -2);
        CHECK(parent.info.count == 1 && test_row(&parent, 0)[1] == 2);
        CHECK(strstr(parent.warnings, "other chunks"));
    }
    const test_splats later = test_load_with(tree_chunk(1, 7), TEST_KEEP_TREE);
    CHECK(later.info.count == 2 && !later.info.has_tree && strstr(later.warnings, "dropped SH"));
}

TEST(rad_passes_the_common_checks) {
    const test_bytes files[] = {tree_file(7, CHUNKS), tree_file(7, 0), tree_chunk(0, 2)};
    for (int i = 0; i < 3; i++) {
        test_check_any_pieces(files[i]);
        test_check_skipping_sh(files[i]);
        test_check_prefixes_are_refused(files[i]);
        test_check_allocation_failures(files[i]);
        test_check_mutations(files[i], 1000);
    }
}

/* Overwrites the first place that has `old`. */
static test_bytes tamper(test_bytes file, const char *old, const char *new) {
    for (size_t at = 0; at + strlen(old) <= file.size; at++) {
        size_t same = 0;
        while (old[same] &&
               file.bytes[at + same] == (uint8_t)(old[same] == '\'' ? '"' : old[same])) {
            same++;
        }
        if (old[same]) continue;
        for (; *new; new ++) {
            file.bytes[at++] = (uint8_t)(*new == '\'' ? '"' : *new);
        }
        return file;
    }
    test_fail(__FILE__, __LINE__, "%s is not in the file", old);
}

TEST(rad_tampering_is_refused) {
    static const test_tampering cases[] = {
        {"RAD0", "RAD0\xFF\xFF\xFF\xFF", MOTE_LIMIT, "16 MiB"},
        {"'version':1", "'version':2", MOTE_UNSUPPORTED, "version 2"},
        {"gsplat", "meshes", MOTE_UNSUPPORTED, "meshes"},
        {"'count':6", "'count':7", MOTE_CORRUPT, "add up to 7"},
        {"'count':6", "'count':5", MOTE_CORRUPT, "chunk 2: it has 2 splats"},
        {"'count':6,'max_sh':1", "'count':3000000000  ", MOTE_LIMIT, "promises"},
        {"'max_sh':1", "'max_sh':2", MOTE_CORRUPT, "lacks the SH"},
        {"'max_sh':1", "'max_sh':4", MOTE_CORRUPT, "max_sh"},
        {"'max_sh':1,'lod_tree':true", "'allChunkBytes':8         ", MOTE_CORRUPT, "allChunkBytes"},
        {"code_count':7", "code_count':8", MOTE_CORRUPT, "sh1_code: its size"},
        {"'offset':0", "'offset':8", MOTE_CORRUPT, "chunks overlap"},
        {"RADC", "RADX", MOTE_CORRUPT, "not a RAD chunk"},
        {"'base':2", "'base':3", MOTE_CORRUPT, "from 3 on"},
        {"'count':2,'payload_bytes'", "'count':2000000000,'abcd'", MOTE_CORRUPT,
         "center: its size"},
        {"'payload_bytes':1", "'payload_bytes':2", MOTE_CORRUPT, "two sizes"},
        {"'offset':24", "'offset':23", MOTE_CORRUPT, "center and alpha overlap"},
        {"'offset':24,'bytes':25,'property':'alpha'", "'offset':24,'bytes':2e9,'property':'rgb' ",
         MOTE_CORRUPT, "beyond its chunk"},
        {"'alpha'", "'gamma'", MOTE_CORRUPT, "alpha is missing"},
        {"'alpha'", "'rgb'  ", MOTE_CORRUPT, "rgb comes twice"},
        {"sh1_code", "sh2_code", MOTE_CORRUPT, "sh1_code is missing"},
        {"child_start", "child_begin", MOTE_CORRUPT, "child_start is missing"},
        {"'r8'", "'r9'", MOTE_UNSUPPORTED, "r9"},
        {"'u16'", "'f16'", MOTE_UNSUPPORTED, "sh_label"},
        {"'min'", "'low'", MOTE_CORRUPT, "min and max"},
        {"'gz'", "'xz'", MOTE_UNSUPPORTED, "compression"},
        {"\x66\xCC", "\x66\xCD", MOTE_CORRUPT, "alpha: the gzip data is damaged"},
        {"\xF9\xFF", "\xF8", MOTE_CORRUPT, "rgb: the deflate data is damaged"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        CHECK_FAILS(test_loads(tamper(tree_file(7, CHUNKS), cases[i].old, cases[i].new)),
                    cases[i].status, cases[i].words);
    }
    CHECK(test_peak_bytes() < 4 << 20);
}

TEST(rad_labels_children_and_ends_are_checked) {
    CHECK_FAILS(test_loads(tree_file(5, CHUNKS)), MOTE_CORRUPT, "entry 65535");
    test_bytes file = tree_file(7, CHUNKS), lone = lone_family(0, 1);
    file.bytes[file.size - 16] = 1; /* node 4 claims node 0 */
    CHECK_FAILS(test_loads(file), MOTE_CORRUPT, "before its children");
    file = tree_file(7, CHUNKS);
    test_put(&file, "", 1);
    CHECK_FAILS(test_loads(file), MOTE_CORRUPT, "bytes follow");
    test_put(&lone, "", 1);
    CHECK_FAILS(test_loads(lone), MOTE_CORRUPT, "bytes follow");
}

TEST(rad_external_chunks_are_checked) {
    CHECK_FAILS(test_loads(tamper(tree_file(7, 0), "sub/", "../s")), MOTE_CORRUPT, "leaves");
    CHECK_FAILS(test_loads(tamper(tree_file(7, 0), "a-1", "b-1")), MOTE_IO, "b-1.radc");
    test_bytes file = tree_file(7, 0);
    tamper(file.beside[1], "sh_label", "sh_other");
    CHECK_FAILS(test_loads(file), MOTE_CORRUPT, "a-1.radc: its properties");
    ((test_bytes *)file.beside)[1].size--;
    CHECK_FAILS(test_loads(file), MOTE_TRUNCATED, "a-1.radc");
}
