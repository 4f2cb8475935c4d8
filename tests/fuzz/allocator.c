#include "fuzz/allocator.h"

#include <malloc.h>
#include <pthread.h>
#include <sanitizer/asan_interface.h>
#include <stdlib.h>

enum { LEAST_KEPT = 32 << 10, MOST_KEPT = 8 << 20, KEPT_BLOCKS = 64 };

static struct kept_block {
    void *block;
    size_t size;
} kept[KEPT_BLOCKS];
static size_t next_to_replace;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* writers compress on a worker */

static void *allocate(size_t size) {
    for (struct kept_block *slot = kept; size >= LEAST_KEPT && slot < kept + KEPT_BLOCKS; slot++) {
        if (slot->size != size) continue;
        void *block = slot->block;
        *slot = (struct kept_block){0};
        ASAN_UNPOISON_MEMORY_REGION(block, size);
        return block;
    }
    return malloc(size);
}

static void keep_or_free(void *block) {
    const size_t size = malloc_usable_size(block); /* under the sanitizer, the size asked for */
    if (size < LEAST_KEPT || size > MOST_KEPT) {
        free(block);
        return;
    }
    if (__asan_address_is_poisoned(block)) abort(); /* freed twice */
    struct kept_block *slot = kept;
    while (slot < kept + KEPT_BLOCKS && slot->block) {
        slot++;
    }
    if (slot == kept + KEPT_BLOCKS) slot = &kept[next_to_replace++ % KEPT_BLOCKS];
    free(slot->block);
    ASAN_POISON_MEMORY_REGION(block, size);
    *slot = (struct kept_block){block, size};
}

void *fuzz_reallocate(void *user, void *block, size_t size) {
    (void)user;
    if (block && size > 0) return realloc(block, size);
    pthread_mutex_lock(&lock);
    void *fresh = size > 0 ? allocate(size) : NULL;
    if (size == 0) keep_or_free(block);
    pthread_mutex_unlock(&lock);
    return fresh;
}
