#include "support/load.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "format/file.h"
#include "format/reader.h"
#include "splat/ext.h"
#include "support/seeds.h"
#include "support/test.h"

enum { RANDOM_PIECES = 0 };

typedef struct gatherer {
    mote_sink sink;
    enum { NEW, BEGUN, ENDED } stage;
    mote_info info;
    uint32_t count;
    test_bytes file, values, extras, warnings;
} gatherer;

static bool begin(mote_sink *sink, const mote_info *info, mote_error *error) {
    (void)error;
    gatherer *self = (gatherer *)sink;
    CHECK_EQUAL(self->stage, NEW);
    self->stage = BEGUN;
    self->info = *info;
    return true;
}

static bool take(mote_sink *sink, mote_batch *batch, mote_error *error) {
    (void)error;
    gatherer *self = (gatherer *)sink;
    CHECK_EQUAL(self->stage, BEGUN);
    CHECK_EQUAL(batch->sh_degree, self->info.sh_degree);
    self->count += batch->count;
    CHECK(batch->count <= MOTE_BATCH_ROWS && self->count <= self->info.count);
    for (uint32_t row = 0; row < batch->count; row++) {
        for (int c = 0; c < mote_batch_columns(batch->sh_degree); c++) {
            test_put(&self->values, &batch->column[c][row], sizeof(float));
        }
        test_extras extras = {.excess = batch->excess[row]};
        if (batch->has_pbr) {
            for (int c = 0; c < MOTE_PBR_COLUMNS; c++) {
                extras.pbr[c] = batch->pbr[c][row];
            }
        }
        if (batch->has_tree) {
            extras.child_start = batch->child_start[row];
            extras.child_count = batch->child_count[row];
        }
        test_put(&self->extras, &extras, sizeof extras);
    }
    return true;
}

static bool end(mote_sink *sink, const mote_info *info, mote_error *error) {
    (void)error;
    gatherer *self = (gatherer *)sink;
    CHECK_EQUAL(self->stage, BEGUN);
    CHECK_EQUAL(info->count, self->count);
    self->stage = ENDED;
    self->info = *info;
    return true;
}

static void gather_warning(void *user, const char *message) {
    test_put_text(&((gatherer *)user)->warnings, "%s\n", message);
}

bool test_fetch(void *user, const mote_request *request, mote_output *output, mote_error *error) {
    const test_bytes *file = user;
    for (size_t i = 0; i < file->beside_count; i++) {
        const test_bytes *other = &file->beside[i];
        if (strcmp(other->name, request->path) != 0) continue;
        if (request->offset >= other->size) return true;
        const uint64_t left = other->size - request->offset;
        const uint64_t size = request->size ? MOTE_MIN(request->size, left) : left;
        return output->write(output, other->bytes + request->offset, (size_t)size, error);
    }
    return MOTE_FAIL(error, MOTE_IO, "there is no such file");
}

static bool gather_fetch(void *user, const mote_request *request, mote_output *output,
                         mote_error *error) {
    return test_fetch(&((gatherer *)user)->file, request, output, error);
}

static gatherer make_gatherer(int options) {
    return (gatherer){
        .sink = {.begin = begin, .take = take, .end = end, .keeps_tree = options & TEST_KEEP_TREE}};
}

static test_splats gathered(gatherer *self) {
    test_put(&self->warnings, "", 1);
    return (test_splats){self->info, (float *)self->values.bytes, (test_extras *)self->extras.bytes,
                         (char *)self->warnings.bytes};
}

/* The reader is told the length of a file that comes in one piece, and of no other. */
static bool read_in_pieces(test_bytes file, size_t piece, int options, test_splats *splats) {
    gatherer self = make_gatherer(options);
    self.file = file;
    const mote_load_desc desc = {.name = file.name,
                                 .size = piece == file.size ? file.size : 0,
                                 .skip_sh = options & TEST_SKIP_SH,
                                 .warn = gather_warning,
                                 .fetch = gather_fetch,
                                 .user = &self};
    mote_reader *reader = mote_reader_create(test_context(), &desc, &self.sink, &test_error);
    bool read = reader;
    for (size_t done = 0, size; read && done < file.size; done += size) {
        size = piece == RANDOM_PIECES ? test_random() % (2U << test_random() % 14) : piece;
        size = MOTE_MIN(size, file.size - done);
        read = mote_reader_feed(reader, file.bytes + done, size, &test_error);
    }
    read = read && mote_reader_finish(reader, &test_error);
    mote_reader_destroy(reader);
    CHECK_EQUAL(self.stage == ENDED, read);
    *splats = gathered(&self);
    return read;
}

float *test_row(const test_splats *splats, uint32_t index) {
    CHECK(index < splats->info.count);
    return splats->values + (size_t)index * (size_t)mote_batch_columns(splats->info.sh_degree);
}

test_splats test_load_with(test_bytes file, int options) {
    test_splats splats;
    CHECK_OK(read_in_pieces(file, file.size, options, &splats));
    test_keep_seed(file);
    return splats;
}

test_splats test_load(test_bytes file) {
    return test_load_with(file, 0);
}

test_splats test_load_data(const char *name) {
    gatherer self = make_gatherer(0);
    const mote_load_desc desc = {.warn = gather_warning, .user = &self};
    CHECK_OK(mote_read_file(test_context(), test_data_path(name), &desc, &self.sink, &test_error));
    return gathered(&self);
}

static mote_cloud *load_cloud(test_bytes file) {
    test_error = (mote_error){0};
    const mote_load_desc desc = {.name = file.name, .fetch = test_fetch, .user = &file};
    return mote_cloud_load_memory(test_context(), file.bytes, file.size, &desc, &test_error);
}

bool test_loads(test_bytes file) {
    mote_cloud *cloud = load_cloud(file);
    const bool loaded = cloud;
    mote_cloud_release(cloud);
    return loaded;
}

void test_check_same_splats(const test_splats *actual, const test_splats *expected) {
    CHECK_EQUAL(actual->info.count, expected->info.count);
    CHECK_EQUAL(actual->info.sh_degree, expected->info.sh_degree);
    for (uint32_t i = 0; i < expected->info.count; i++) {
        const float *a = test_row(actual, i), *b = test_row(expected, i);
        for (int c = 0; c < mote_batch_columns(expected->info.sh_degree); c++) {
            CHECK_THAT(mote_float_bits(a[c]) == mote_float_bits(b[c]),
                       "splat %u, column %d: %.9g, not %.9g", i, c, a[c], b[c]);
        }
        CHECK(memcmp((const char *)&actual->extras[i], (const char *)&expected->extras[i],
                     sizeof(test_extras)) == 0);
    }
}

void test_check_any_pieces(test_bytes file) {
    static const size_t pieces[] = {1, 7, RANDOM_PIECES, RANDOM_PIECES};
    const test_splats whole = test_load_with(file, TEST_KEEP_TREE);
    for (size_t i = 0; i < MOTE_COUNT_OF(pieces); i++) {
        test_splats splats;
        CHECK_OK(read_in_pieces(file, pieces[i], TEST_KEEP_TREE, &splats));
        test_check_same_splats(&splats, &whole);
        CHECK_EQUAL(splats.info.version, whole.info.version);
        CHECK_EQUAL(splats.info.antialiased, whole.info.antialiased);
        CHECK(strcmp(splats.warnings, whole.warnings) == 0);
        for (int a = 0; a < 3; a++) {
            CHECK_NEAR(splats.info.up[a], whole.info.up[a], 0);
        }
    }
}

void test_check_skipping_sh(test_bytes file) {
    const test_splats whole = test_load(file), plain = test_load_with(file, TEST_SKIP_SH);
    CHECK(whole.info.sh_degree > 0 && plain.info.sh_degree == 0);
    CHECK_EQUAL(plain.info.skipped_sh_degree, whole.info.sh_degree);
    CHECK_EQUAL(plain.info.count, whole.info.count);
    for (uint32_t i = 0; i < whole.info.count; i++) {
        for (int c = 0; c < MOTE_SH; c++) {
            CHECK(test_row(&plain, i)[c] == test_row(&whole, i)[c]);
        }
    }
}

static void check_called_truncated(bool loaded, size_t size) {
    enum { LONGEST_MAGIC = 8 };
    const bool too_short_to_tell = size < LONGEST_MAGIC && test_error.status == MOTE_UNKNOWN_FORMAT;
    CHECK_THAT(!loaded && (test_error.status == MOTE_TRUNCATED || too_short_to_tell),
               "the first %zu bytes: %s", size, loaded ? "loaded" : test_error.message);
}

void test_check_prefixes_are_refused(test_bytes file) {
    CHECK_OK(test_loads(file));
    while (file.size-- > 0) {
        test_splats splats;
        check_called_truncated(test_loads(file), file.size);
        check_called_truncated(read_in_pieces(file, RANDOM_PIECES, 0, &splats), file.size);
    }
}

void test_check_allocation_failures(test_bytes file) {
    CHECK_OK(test_loads(file));
    for (long successes = 0;; successes++) {
        test_fail_allocation_after(successes);
        const bool loaded = test_loads(file);
        if (!test_allocation_has_failed()) {
            CHECK(loaded && successes > 0);
            break;
        }
        CHECK_FAILS(loaded, MOTE_OUT_OF_MEMORY, "out of memory");
    }
    test_fail_allocation_after(-1);
}

static void mutate(test_bytes *file) {
    enum { HEAD_BYTES = 32 };
    static const uint8_t telling[] = {0, 1, 0x7F, 0x80, 0xFF, '\n', ' ', '9', '-'};
    const size_t reach = test_random() % 4 == 0 ? MOTE_MIN(file->size, HEAD_BYTES) : file->size;
    const size_t at = test_random() % reach;
    switch (test_random() % 4) {
    case 0: file->bytes[at] ^= (uint8_t)(1 << test_random() % 8); break;
    case 1: file->bytes[at] = telling[test_random() % sizeof telling]; break;
    case 2: file->bytes[at] = (uint8_t)test_random(); break;
    default: memmove(file->bytes + at, file->bytes + at + 1, --file->size - at);
    }
}

static bool is_sound(const mote_cloud *cloud) {
    float sum = 0; /* of products with zero, which only NaN and infinity survive */
    for (uint32_t i = 0; i < cloud->info.count; i++) {
        const mote_splat splat = mote_ext_decode(cloud, i);
        for (int a = 0; a < 3; a++) {
            sum += 0 * splat.center[a] + 0 * splat.scale[a] + 0 * splat.color[a] +
                   0 * splat.rotation[a];
        }
    }
    return sum == 0 && isfinite(cloud->bulk.radius) && cloud->bulk.radius > 0;
}

static bool blames_the_data(const mote_error *error) {
    const mote_status status = error->status;
    return strlen(error->message) > strlen("input: ") &&
           (status == MOTE_IO || status == MOTE_UNKNOWN_FORMAT || status == MOTE_TRUNCATED ||
            status == MOTE_CORRUPT || status == MOTE_UNSUPPORTED || status == MOTE_LIMIT);
}

void test_check_mutations(test_bytes file, int rounds) {
    enum { MOST_CHANGES = 3 };
    CHECK(file.size > MOST_CHANGES);
    test_bytes copy = {.name = file.name, .beside = file.beside, .beside_count = file.beside_count};
    for (int round = 0; round < rounds; round++) {
        copy.size = 0;
        test_put(&copy, file.bytes, file.size);
        for (int change = 0; change <= round % MOST_CHANGES; change++) {
            mutate(&copy);
        }
        mote_cloud *cloud = load_cloud(copy);
        const bool well_handled = cloud ? is_sound(cloud) : blames_the_data(&test_error);
        mote_cloud_release(cloud);
        CHECK_THAT(well_handled, "mutation %d: %s", round,
                   test_error.status ? test_error.message : "the cloud is not sound");
    }
}
