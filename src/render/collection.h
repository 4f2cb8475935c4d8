/* A collection lays its objects' splats end to end, under one run of slots. */
#ifndef MOTE_RENDER_COLLECTION_H
#define MOTE_RENDER_COLLECTION_H

#include "render/object.h"

typedef struct mote_member {
    mote_object *object;
    uint32_t first; /* its first slot */
} mote_member;

struct mote_collection {
    int references;
    int holders; /* renderers, views and orders */
    mote_device *device;
    mote_stamp id;
    uint32_t slots;
    size_t count;
    mote_member members[];
};

/* Puts `collection` where *place is, holding the one and letting go of the other. Either may be
 * NULL. Releases then need announcing. */
void mote_collection_replace(mote_collection **place, mote_collection *collection);

/* Uploads the next of its splats, and returns how many bytes they took. */
size_t mote_collection_upload(const mote_collection *collection, size_t budget);
bool mote_collection_is_uploaded(const mote_collection *collection);

mote_changes mote_collection_changes(const mote_collection *collection,
                                     const mote_modifiers *modifiers);

#endif
