/* The files of a chunk set. */
#include "base/error.h"
#include "format/rdx/rdx.h"

#include <stdio.h>

static bool name_too_long(mote_error *error) {
    return MOTE_FAIL(error, MOTE_LIMIT, "the file's name is too long, or holds a zero");
}

bool mote_rdx_own_path(const char *name, char path[MOTE_MAX_PATH], mote_error *error) {
    const mote_span file = mote_file_name(name);
    if (strstr(name, "://")) return mote_unescape_path(file, path) || name_too_long(error);
    return snprintf(path, MOTE_MAX_PATH, "%s", (const char *)file.bytes) < MOTE_MAX_PATH ||
           name_too_long(error);
}

bool mote_rdx_chunk_path(const char *name, uint32_t index, char path[MOTE_MAX_PATH],
                         mote_error *error) {
    if (!mote_rdx_own_path(name, path, error)) return false;
    const size_t stem = strlen(path) - (mote_name_has_extension(name, ".rdx") ? strlen(".rdx") : 0);
    const size_t room = MOTE_MAX_PATH - stem;
    return (size_t)snprintf(path + stem, room, "-%u.rdx", index) < room || name_too_long(error);
}

bool mote_rdx_fetch_from_set(const mote_rdx *rdx, const mote_load_desc *desc, uint32_t index,
                             mote_buffer *into, mote_error *error) {
    char path[MOTE_MAX_PATH];
    const mote_request request = {.path = path, .size = mote_rdx_locate(rdx, index).size + 1};
    return mote_rdx_chunk_path(desc->name ? desc->name : "input", index, path, error) &&
           mote_fetch_namesake(rdx->context, desc, request, into, error);
}
