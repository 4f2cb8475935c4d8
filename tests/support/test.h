/* The C tests' harness. TEST(name) { ... } registers itself, and a failed check ends its test.
 *
 * A test program prints one line per test: "ok - name", "not ok - name" after "# " lines that say
 * why, or "ok - name # SKIP reason". Its arguments are `--large`, which adds the LARGE_TESTs, and
 * words, one of which a test's name must then contain. */
#ifndef MOTE_TEST_H
#define MOTE_TEST_H

#include "base/error.h"

#include <math.h>
#include <string.h>

typedef struct test_case {
    const char *name;
    void (*run)(void);
    bool large;
    struct test_case *next;
} test_case;

void test_register(test_case *test);

#define DEFINE_TEST(function, is_large)                                                            \
    static void function(void);                                                                    \
    __attribute__((constructor)) static void register_##function(void) {                           \
        static test_case test = {.name = #function, .run = (function), .large = (is_large)};       \
        test_register(&test);                                                                      \
    }                                                                                              \
    static void function(void)
#define TEST(function) DEFINE_TEST(function, false)
#define LARGE_TEST(function) DEFINE_TEST(function, true)

/* These end the test, from any depth of calls on the test's own thread. */
_Noreturn void test_fail(const char *file, int line, const char *format, ...) MOTE_PRINTF(3);
_Noreturn void test_skip(const char *reason);

/* Prints a measured figure beside the result. */
void test_note(const char *format, ...) MOTE_PRINTF(1);

#define CHECK_THAT(condition, ...)                                                                 \
    ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, __VA_ARGS__))
#define CHECK(condition) CHECK_THAT(condition, "%s", #condition)
#define CHECK_EQUAL(actual, expected)                                                              \
    test_check_equal(__FILE__, __LINE__, #actual, (long long)(actual), (long long)(expected))
#define CHECK_NEAR(actual, expected, tolerance)                                                    \
    test_check_near(__FILE__, __LINE__, #actual, actual, expected, tolerance)
/* For a call that was given &test_error and must succeed. */
#define CHECK_OK(call) CHECK_THAT(call, "%s: %s", #call, test_error.message)
/* For one that must fail with this status, and with these words in its message. */
#define CHECK_FAILS(call, expected_status, words)                                                  \
    test_check_failure(__FILE__, __LINE__, (call), expected_status, words)

void test_check_equal(const char *file, int line, const char *what, long long actual,
                      long long expected);
void test_check_near(const char *file, int line, const char *what, double actual, double expected,
                     double tolerance);
void test_check_failure(const char *file, int line, bool succeeded, mote_status status,
                        const char *words);

extern mote_error test_error;

/* A context that is destroyed after the test, which fails if any of its memory is still held. */
mote_context *test_context(void);
mote_context *test_context_with_threads(int threads);

/* Runs a function when the test ends, before its contexts go. The latest runs first. */
void test_afterwards(void (*tidy)(void));

/* Makes one allocation fail, after `successes` more have succeeded; a negative number, none. */
void test_fail_allocation_after(long successes);
bool test_allocation_has_failed(void);
size_t test_peak_bytes(void);

/* Zeroed memory that is freed after the test. */
void *test_alloc(size_t size);

/* The path of a file in the shared data: $MOTE_DATA, or ../shared/data beside the checkout. Skips
 * the test if the file is not there. */
const char *test_data_path(const char *name);
const uint8_t *test_read_file(const char *path, size_t *size);

/* Seeded anew for each test. */
uint32_t test_random(void);
double test_uniform(double low, double high);

/* Runs the tests that the arguments choose, and returns the exit code. */
int test_main(int argc, char **argv);

#endif
