#ifndef MOTE_FUZZ_ALLOCATOR_H
#define MOTE_FUZZ_ALLOCATOR_H

#include <stddef.h>

/* For a mote_allocator. AddressSanitizer maps each large block afresh, which would take most of a
 * run's time, so this keeps those that are freed, poisoned, and hands them out again for the same
 * size. */
void *fuzz_reallocate(void *user, void *block, size_t size);

#endif
