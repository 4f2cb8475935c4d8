#include "base/interleave.h"
#include "support/test.h"

enum { MOST_ROWS = 300 };
static const size_t COUNTS[] = {0, 1, 3, 4, 17, 128, 133, MOST_ROWS};

/* The rows end where their block does, so that a sanitizer sees a load that goes too far. */
TEST(interleave_moves_every_byte_at_any_width_and_count) {
    static uint8_t words[MOTE_MAX_ROW_BYTES / 4][4 * MOST_ROWS];
    static float values[MOTE_MAX_ROW_BYTES][MOST_ROWS];
    static uint8_t joined[MOST_ROWS * MOTE_MAX_ROW_BYTES + MOTE_ROWS_SLACK];
    void *word_columns[MOTE_MAX_ROW_BYTES / 4];
    float *value_columns[MOTE_MAX_ROW_BYTES];
    mote_byte_column byte_columns[MOTE_MAX_ROW_BYTES];
    for (size_t c = 0; c < MOTE_MAX_ROW_BYTES; c++) {
        word_columns[c / 4] = words[c / 4];
        value_columns[c] = values[c];
        byte_columns[c] = (mote_byte_column){values[c], 2, 100, 1};
    }
    for (size_t i = 0; i < MOTE_MAX_ROW_BYTES * MOTE_COUNT_OF(COUNTS); i++) {
        const size_t width = 1 + i % MOTE_MAX_ROW_BYTES, count = COUNTS[i / MOTE_MAX_ROW_BYTES];
        uint8_t *rows = test_alloc(width * count);
        for (size_t at = 0; at < width * count; at++) {
            rows[at] = (uint8_t)test_random();
        }
        mote_split_words(rows, width, count, word_columns);
        mote_split_bytes(rows, width, count, 100, 0.5F, value_columns);
        for (size_t at = 0; at < width * count; at++) {
            const size_t row = at / width, c = at % width;
            CHECK_EQUAL(words[c / 4][4 * row + c % 4], rows[at]);
            CHECK_NEAR(values[c][row], (rows[at] - 100) / 2.0, 0);
        }
        mote_join_words((const void *const *)word_columns, width, count, joined);
        CHECK(memcmp(joined, rows, width * count) == 0);
        memset(joined, 0, width * count);
        mote_join_bytes(byte_columns, width, count, joined);
        CHECK(memcmp(joined, rows, width * count) == 0);
    }
}

TEST(interleave_rounds_bytes_down_to_their_step_and_clamps_them) {
    const float values[] = {-INFINITY, -1, 15.9F, 16, 255.9F, 256, 1e30F, INFINITY};
    uint8_t bytes[MOTE_COUNT_OF(values) + MOTE_ROWS_SLACK];
    mote_join_bytes(&(mote_byte_column){values, 1, 0, 16}, 1, MOTE_COUNT_OF(values), bytes);
    CHECK(memcmp(bytes, (uint8_t[]){0, 0, 0, 16, 240, 255, 255, 255}, MOTE_COUNT_OF(values)) == 0);
}
