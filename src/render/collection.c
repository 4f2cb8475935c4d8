#include "render/collection.h"

static bool count_slots(const mote_device *device, mote_object *const *objects, size_t count,
                        mote_error *error) {
    uint64_t slots = 0;
    for (size_t i = 0; i < count; i++) {
        if (!objects[i] || objects[i]->device != device) {
            return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT,
                             "object %zu is NULL, or of another device", i);
        }
        slots += objects[i]->count;
    }
    const uint64_t most =
        MOTE_MIN((uint64_t)device->gpu.max_layers * MOTE_LAYER_TEXELS, MOTE_MAX_SPLATS);
    return slots <= most ||
           MOTE_FAIL(error, MOTE_LIMIT, "a scene holds at most %u splats on this GPU",
                     (uint32_t)most);
}

mote_collection *mote_collection_create(mote_device *device, mote_object *const *objects,
                                        size_t count, mote_error *error) {
    if (!count_slots(device, objects, count, error)) return NULL;
    const uint64_t size = sizeof(mote_collection) + (uint64_t)count * sizeof(mote_member);
    mote_collection *collection = mote_alloc_zeroed(device->context, size, 1, error);
    if (!collection) return NULL;
    collection->references = 1;
    collection->device = mote_device_retain(device);
    collection->id = ++device->clock;
    collection->count = count;
    for (size_t i = 0; i < count; i++) {
        collection->members[i] = (mote_member){mote_object_retain(objects[i]), collection->slots};
        collection->slots += objects[i]->count;
    }
    return collection;
}

mote_collection *mote_collection_retain(mote_collection *collection) {
    collection->references++;
    return collection;
}

void mote_collection_release(mote_collection *collection) {
    if (!collection || --collection->references > 0) return;
    mote_device *device = collection->device;
    for (size_t i = 0; i < collection->count; i++) {
        mote_object_release(collection->members[i].object);
    }
    mote_free(device->context, collection);
    mote_device_release(device);
}

void mote_collection_replace(mote_collection **place, mote_collection *collection) {
    mote_collection *old = *place;
    *place = collection;
    if (collection && mote_collection_retain(collection)->holders++ == 0) {
        for (size_t i = 0; i < collection->count; i++) {
            mote_object_hold(collection->members[i].object);
        }
    }
    if (old && --old->holders == 0) {
        for (size_t i = 0; i < old->count; i++) {
            mote_object_let_go(old->members[i].object);
        }
    }
    mote_collection_release(old);
}

size_t mote_collection_upload(const mote_collection *collection, size_t budget) {
    size_t spent = 0;
    for (size_t i = 0; i < collection->count; i++) {
        mote_store *store = collection->members[i].object->store;
        if (!store) continue;
        spent += mote_store_fill(store, budget - spent);
        mote_store_shed_cloud(store);
        if (store->filled < store->count || (spent > 0 && spent >= budget)) break;
    }
    return spent;
}

bool mote_collection_is_uploaded(const mote_collection *collection) {
    bool uploaded = true;
    for (size_t i = 0; i < collection->count; i++) {
        const mote_store *store = collection->members[i].object->store;
        uploaded &= !store || store->filled == store->count;
    }
    return uploaded;
}

mote_changes mote_collection_changes(const mote_collection *collection,
                                     const mote_modifiers *modifiers) {
    mote_changes changes = {0};
    for (size_t i = 0; i < collection->count; i++) {
        const mote_object *object = collection->members[i].object;
        const mote_chain chain = mote_object_chain(object, modifiers);
        changes = mote_changes_join(changes, mote_object_changes(object, &chain));
    }
    return changes;
}
