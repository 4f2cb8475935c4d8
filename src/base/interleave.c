/* Everything here is a transposition of four words by four, in tiles that stay in the cache. */
#include "base/interleave.h"

#include "base/simd.h"

enum { WORD = 4, QUAD = 4, TILE_ROWS = 128, MAX_WORDS = MOTE_MAX_ROW_BYTES / WORD };

static size_t words_in(size_t bytes) {
    return (bytes + WORD - 1) / WORD;
}

static inline void transpose(mote_uints quad[QUAD]) {
    const mote_uints low01 = __builtin_shufflevector(quad[0], quad[1], 0, 4, 1, 5);
    const mote_uints low23 = __builtin_shufflevector(quad[2], quad[3], 0, 4, 1, 5);
    const mote_uints high01 = __builtin_shufflevector(quad[0], quad[1], 2, 6, 3, 7);
    const mote_uints high23 = __builtin_shufflevector(quad[2], quad[3], 2, 6, 3, 7);
    quad[0] = __builtin_shufflevector(low01, low23, 0, 1, 4, 5);
    quad[1] = __builtin_shufflevector(low01, low23, 2, 3, 6, 7);
    quad[2] = __builtin_shufflevector(high01, high23, 0, 1, 4, 5);
    quad[3] = __builtin_shufflevector(high01, high23, 2, 3, 6, 7);
}

static inline mote_uints load(const void *bytes) {
    mote_uints words;
    memcpy(&words, bytes, sizeof words);
    return words;
}

/* A row's last words go first, since they spill into the start of the next row. */
static void join_tile(const void *const *columns, size_t row_bytes, size_t first, size_t end,
                      uint8_t *rows) {
    const size_t words = words_in(row_bytes);
    for (size_t group = (words + QUAD - 1) / QUAD; group-- > 0;) {
        const uint8_t *from[QUAD];
        for (size_t i = 0; i < QUAD; i++) {
            from[i] = columns[MOTE_MIN(QUAD * group + i, words - 1)];
        }
        for (size_t row = first; row < end; row += QUAD) {
            mote_uints quad[QUAD];
            for (size_t i = 0; i < QUAD; i++) {
                quad[i] = load(from[i] + WORD * row);
            }
            transpose(quad);
            for (size_t i = 0; i < QUAD; i++) {
                memcpy(rows + (row + i) * row_bytes + group * sizeof *quad, &quad[i], sizeof *quad);
            }
        }
    }
}

void mote_join_words(const void *const *columns, size_t row_bytes, size_t count, uint8_t *rows) {
    enum { CACHE_LINE_ROWS = 16 };
    const size_t wide_count = count / QUAD * QUAD;
    for (size_t first = 0; first < wide_count; first += CACHE_LINE_ROWS) {
        /* The columns are too many for the processor to foresee, and often in another core's cache.
         */
        const size_t ahead = MOTE_MIN(first + 2 * CACHE_LINE_ROWS, wide_count - 1);
        for (size_t word = 0; word < words_in(row_bytes); word++) {
            __builtin_prefetch((const uint8_t *)columns[word] + WORD * ahead);
        }
        join_tile(columns, row_bytes, first, MOTE_MIN(first + CACHE_LINE_ROWS, wide_count), rows);
    }
    for (size_t row = wide_count; row < count; row++) {
        for (size_t word = 0; word < words_in(row_bytes); word++) {
            memcpy(rows + row * row_bytes + WORD * word,
                   (const uint8_t *)columns[word] + WORD * row, WORD);
        }
    }
}

uint8_t *mote_extend_rows(mote_context *context, mote_buffer *buffer, size_t size,
                          mote_error *error) {
    if (!mote_buffer_reserve(context, buffer, size + MOTE_ROWS_SLACK, error)) return NULL;
    buffer->size += size;
    return buffer->bytes + buffer->size - size;
}

bool mote_append_words(mote_context *context, mote_buffer *buffer, const void *const *columns,
                       size_t row_bytes, size_t count, mote_error *error) {
    uint8_t *rows = mote_extend_rows(context, buffer, row_bytes * count, error);
    if (rows) mote_join_words(columns, row_bytes, count, rows);
    return rows;
}

static void split_tile(const uint8_t *rows, size_t row_bytes, size_t first, size_t end,
                       void *const *columns) {
    const size_t words = words_in(row_bytes);
    for (size_t word = 0; word < words; word += QUAD) {
        uint32_t unwanted[TILE_ROWS];
        uint32_t *to[QUAD];
        for (size_t i = 0; i < QUAD; i++) {
            uint32_t *column = word + i < words ? columns[word + i] : NULL;
            to[i] = column ? column + first : unwanted;
        }
        for (size_t row = first; row < end; row += QUAD) {
            mote_uints quad[QUAD];
            for (size_t i = 0; i < QUAD; i++) {
                quad[i] = load(rows + (row + i) * row_bytes + WORD * word);
            }
            transpose(quad);
            for (size_t i = 0; i < QUAD; i++) {
                memcpy(to[i] + (row - first), &quad[i], sizeof *quad);
            }
        }
    }
}

void mote_split_words(const uint8_t *rows, size_t row_bytes, size_t count, void *const *columns) {
    enum { CACHED_ROWS = 32 };
    if (row_bytes == 0) return;
    /* A wide load reaches into the rows that follow, so the last ones go word by word. */
    const size_t last_rows = (sizeof(mote_uints) + row_bytes - 1) / row_bytes;
    const size_t wide_count = (count - MOTE_MIN(count, last_rows)) / QUAD * QUAD;
    for (size_t first = 0; first < wide_count; first += CACHED_ROWS) {
        split_tile(rows, row_bytes, first, MOTE_MIN(first + CACHED_ROWS, wide_count), columns);
    }
    for (size_t row = wide_count; row < count; row++) {
        const uint8_t *cell = rows + row * row_bytes;
        for (size_t at = 0; at < row_bytes; at += WORD) {
            uint32_t word = 0;
            if (at + WORD <= row_bytes) {
                memcpy(&word, cell + at, WORD);
            } else {
                memcpy(&word, cell + at, row_bytes - at);
            }
            if (columns[at / WORD]) memcpy((uint32_t *)columns[at / WORD] + row, &word, WORD);
        }
    }
}

/* Puts the column's bytes into the words' byte `place`. */
static void quantise(mote_byte_column column, size_t first, size_t count, size_t place,
                     mote_uints *words) {
    for (size_t row = 0; row < count; row += QUAD) {
        const mote_floats level =
            mote_floats_load(column.values + first + row) * column.scale + column.bias;
        const mote_ints above = level >= 256.0F, within = (level > 0.0F) & ~above;
        const mote_ints whole =
            __builtin_convertvector((mote_floats)((mote_ints)level & within), mote_ints);
        const mote_uints byte = (mote_uints)((whole & -column.step) | (above & 255));
        words[row / QUAD] |= byte << (8 * (uint32_t)place);
    }
}

void mote_join_bytes(const mote_byte_column *columns, size_t row_bytes, size_t count,
                     uint8_t *rows) {
    mote_uints words[MAX_WORDS][TILE_ROWS / QUAD];
    const void *word_columns[MAX_WORDS];
    for (size_t i = 0; i < MAX_WORDS; i++) {
        word_columns[i] = words[i];
    }
    for (size_t first = 0; first < count; first += TILE_ROWS) {
        const size_t tile = MOTE_MIN(count - first, TILE_ROWS);
        memset(words, 0, words_in(row_bytes) * sizeof *words);
        for (size_t c = 0; c < row_bytes; c++) {
            quantise(columns[c], first, tile, c % WORD, words[c / WORD]);
        }
        mote_join_words(word_columns, row_bytes, tile, rows + first * row_bytes);
    }
}

void mote_split_bytes(const uint8_t *rows, size_t row_bytes, size_t count, float zero, float step,
                      float *const *columns) {
    uint32_t words[MAX_WORDS][TILE_ROWS];
    void *word_columns[MAX_WORDS];
    for (size_t i = 0; i < MAX_WORDS; i++) {
        word_columns[i] = words[i];
    }
    for (size_t first = 0; first < count; first += TILE_ROWS) {
        const size_t tile = MOTE_MIN(count - first, TILE_ROWS);
        mote_split_words(rows + first * row_bytes, row_bytes, tile, word_columns);
        for (size_t c = 0; c < row_bytes; c++) {
            const uint32_t *from = words[c / WORD], shift = 8 * (uint32_t)(c % WORD);
            float *to = columns[c] + first;
            for (size_t row = 0; row < tile; row++) {
                to[row] = ((float)(int32_t)(from[row] >> shift & 255) - zero) * step;
            }
        }
    }
}
