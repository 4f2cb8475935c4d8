#include "support/test.h"

#include "base/memory.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum outcome { PASSED, FAILED, SKIPPED } outcome;

/* Sits before each block. */
typedef union block_header {
    size_t size;              /* in blocks from a context */
    union block_header *next; /* in blocks from test_alloc */
    max_align_t alignment;
} block_header;

mote_error test_error;

static test_case *first_test, **last_link = &first_test;
static jmp_buf end_of_test;
static const char *skip_reason;
static mote_context *contexts[32];
static size_t context_count;
static block_header *scratch_blocks;
static atomic_size_t live_bytes, peak_bytes;
static atomic_long successes_left;
static atomic_bool allocation_failed;
static uint64_t random_state;

void test_register(test_case *test) {
    *last_link = test;
    last_link = &test->next;
}

static void print_line(const char *format, va_list arguments) {
    vprintf(format, arguments);
    printf("\n");
}

void test_fail(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("# %s:%d: ", file, line);
    print_line(format, arguments);
    va_end(arguments);
    longjmp(end_of_test, FAILED);
}

void test_skip(const char *reason) {
    skip_reason = reason;
    longjmp(end_of_test, SKIPPED);
}

void test_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("# ");
    print_line(format, arguments);
    va_end(arguments);
}

void test_check_equal(const char *file, int line, const char *what, long long actual,
                      long long expected) {
    if (actual == expected) return;
    test_fail(file, line, "%s is %lld (0x%llX), not %lld (0x%llX)", what, actual,
              (unsigned long long)actual, expected, (unsigned long long)expected);
}

void test_check_near(const char *file, int line, const char *what, double actual, double expected,
                     double tolerance) {
    if (actual == expected || fabs(actual - expected) <= tolerance) return;
    test_fail(file, line, "%s is %.9g, not %.9g within %g", what, actual, expected, tolerance);
}

void test_check_failure(const char *file, int line, bool succeeded, mote_status status,
                        const char *words) {
    if (succeeded) test_fail(file, line, "no failure, where \"%s\" was due", words);
    if (test_error.status == status && strstr(test_error.message, words)) return;
    test_fail(file, line, "status %d \"%s\", not %d with \"%s\"", (int)test_error.status,
              test_error.message, (int)status, words);
}

static void *counting_reallocate(void *user, void *block, size_t size) {
    (void)user;
    block_header *header = block ? (block_header *)block - 1 : NULL;
    const size_t old_size = header ? header->size : 0;
    if (size == 0) {
        live_bytes -= old_size;
        free(header);
        return NULL;
    }
    if (successes_left >= 0 && atomic_fetch_sub(&successes_left, 1) == 0) {
        allocation_failed = true;
        return NULL;
    }
    header = realloc(header, sizeof *header + size);
    if (!header) return NULL;
    header->size = size;
    const size_t live = atomic_fetch_add(&live_bytes, size - old_size) + size - old_size;
    if (live > peak_bytes) peak_bytes = live;
    return header + 1;
}

mote_context *test_context_with_threads(int threads) {
    CHECK(context_count < MOTE_COUNT_OF(contexts));
    const mote_context_desc desc = {.allocator = {counting_reallocate, NULL}, .threads = threads};
    mote_context *context = mote_context_create(&desc, &test_error);
    CHECK_OK(context);
    contexts[context_count++] = context;
    return context;
}

mote_context *test_context(void) {
    return context_count > 0 ? contexts[0] : test_context_with_threads(2);
}

enum { MOST_TIDIERS = 8 };
static void (*tidiers[MOST_TIDIERS])(void);
static int tidier_count;

void test_afterwards(void (*tidy)(void)) {
    for (int i = 0; i < tidier_count; i++) {
        if (tidiers[i] == tidy) return;
    }
    CHECK(tidier_count < MOST_TIDIERS);
    tidiers[tidier_count++] = tidy;
}

void test_fail_allocation_after(long successes) {
    successes_left = successes;
    allocation_failed = false;
}

bool test_allocation_has_failed(void) {
    return allocation_failed;
}

size_t test_peak_bytes(void) {
    return peak_bytes;
}

void *test_alloc(size_t size) {
    block_header *header = calloc(1, sizeof *header + size);
    CHECK_THAT(header, "no memory for %zu bytes", size);
    header->next = scratch_blocks;
    scratch_blocks = header;
    return header + 1;
}

const char *test_data_path(const char *name) {
    const char *folder = getenv("MOTE_DATA");
    if (!folder) folder = MOTE_SOURCE_DIR "/../shared/data";
    const size_t size = strlen(folder) + strlen(name) + 2;
    char *path = test_alloc(size);
    snprintf(path, size, "%s/%s", folder, name);
    FILE *file = fopen(path, "rb");
    if (!file) test_skip("the shared data is not here");
    fclose(file);
    return path;
}

const uint8_t *test_read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    CHECK_THAT(file, "cannot open %s", path);
    fseek(file, 0, SEEK_END);
    *size = (size_t)ftell(file);
    rewind(file);
    uint8_t *bytes = test_alloc(*size);
    const size_t read = fread(bytes, 1, *size, file);
    fclose(file);
    CHECK_EQUAL(read, *size);
    return bytes;
}

uint32_t test_random(void) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(random_state >> 32);
}

double test_uniform(double low, double high) {
    return low + (high - low) * (test_random() / 4294967296.0);
}

static outcome run_body(const test_case *test) {
    switch (setjmp(end_of_test)) {
    case PASSED: test->run(); return PASSED;
    case SKIPPED: return SKIPPED;
    default: return FAILED;
    }
}

static outcome run_test(const test_case *test) {
    test_error = (mote_error){0};
    random_state = 1;
    live_bytes = peak_bytes = 0;
    test_fail_allocation_after(-1);
    outcome result = run_body(test);
    while (tidier_count > 0) {
        tidiers[--tidier_count]();
    }
    while (context_count > 0) {
        mote_context_destroy(contexts[--context_count]);
    }
    while (scratch_blocks) {
        block_header *block = scratch_blocks;
        scratch_blocks = block->next;
        free(block);
    }
    if (result == PASSED && live_bytes != 0) {
        test_note("%zu bytes were not freed", (size_t)live_bytes);
        result = FAILED;
    }
    return result;
}

static bool is_chosen(const test_case *test, int argc, char **argv) {
    bool large = false, filtered = false, matched = false;
    for (int i = 1; i < argc; i++) {
        const bool is_large_flag = strcmp(argv[i], "--large") == 0;
        large |= is_large_flag;
        filtered |= !is_large_flag;
        matched |= strstr(test->name, argv[i]) != NULL;
    }
    return (large || !test->large) && (matched || !filtered);
}

int test_main(int argc, char **argv) {
    bool any_failed = false;
    for (const test_case *test = first_test; test; test = test->next) {
        if (!is_chosen(test, argc, argv)) continue;
        switch (run_test(test)) {
        case PASSED: printf("ok - %s\n", test->name); break;
        case SKIPPED: printf("ok - %s # SKIP %s\n", test->name, skip_reason); break;
        case FAILED:
            printf("not ok - %s\n", test->name);
            any_failed = true;
            break;
        }
        fflush(stdout);
    }
    return any_failed;
}
