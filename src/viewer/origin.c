#include "viewer/origin.h"

#include "format/file.h"
#include "format/paths.h"

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

void *mote_origin_create(mote_context *context, size_t size, const char *name, mote_error *error) {
    const size_t name_size = strlen(name) + 1;
    mote_origin *origin = mote_alloc_zeroed(context, size + name_size, 1, error);
    if (origin)
        *origin = (mote_origin){.context = context,
                                .name = memcpy((char *)origin + size, name, name_size)};
    return origin;
}

void mote_origin_destroy(mote_origin *origin) {
    if (!origin) return;
    if (origin->release) origin->release(origin);
    mote_free(origin->context, origin);
}

static void fetch_from_disk(mote_origin *self, mote_errand *errand) {
    mote_request request = errand->request;
    const char *slash = strrchr(self->name, '/');
    if (!*request.path) request.path = slash ? slash + 1 : self->name;
    mote_fetch_from_disk(self->name, &request, &errand->bytes.output, &errand->bytes.failure);
}

mote_origin *mote_origin_on_disk(mote_context *context, const char *path, mote_error *error) {
    char within[PATH_MAX];
    snprintf(within, sizeof within, "%s/lod-meta.json", path);
    mote_origin *self =
        mote_origin_create(context, sizeof *self, access(within, F_OK) == 0 ? within : path, error);
    if (self) self->fetch = fetch_from_disk;
    return self;
}

typedef struct memory_origin {
    mote_origin origin;
    mote_buffer bytes;
} memory_origin;

static void fetch_from_memory(mote_origin *origin, mote_errand *errand) {
    mote_answer_request(&errand->request, &((memory_origin *)origin)->bytes, &errand->bytes.output,
                        &errand->bytes.failure);
}

static void free_bytes(mote_origin *origin) {
    mote_buffer_free(origin->context, &((memory_origin *)origin)->bytes);
}

mote_origin *mote_origin_in_memory(mote_context *context, const char *name, mote_buffer *bytes,
                                   mote_error *error) {
    memory_origin *self = mote_origin_create(context, sizeof *self, name, error);
    if (!self) return NULL;
    self->origin.fetch = fetch_from_memory;
    self->origin.release = free_bytes;
    self->bytes = *bytes;
    *bytes = (mote_buffer){0};
    return &self->origin;
}
