/* The descriptions of bundles: checked, and copied for a table to keep. */
#include "base/error.h"
#include "base/memory.h"
#include "splat/table.h"

int mote_bundle_find_channel(const mote_bundle *bundle, const char *name) {
    for (int i = 0; i < bundle->channel_count; i++) {
        if (strcmp(bundle->channels[i].name, name) == 0) return i;
    }
    return -1;
}

char *mote_copy_json_source(mote_context *context, const mote_json *value, mote_error *error) {
    char *copy = mote_alloc_zeroed(context, value->source.size + 1, 1, error);
    return copy ? memcpy(copy, value->source.bytes, value->source.size) : NULL;
}

char *mote_copy_json_object(mote_context *context, const char *json, mote_error *error) {
    mote_error failure = {MOTE_INVALID_ARGUMENT, ""};
    mote_json *root = mote_parse_meta(context, json, &failure);
    char *copy = NULL;
    if (root && root->type == MOTE_JSON_OBJECT) {
        copy = mote_copy_json_source(context, root, error);
    } else if (failure.status == MOTE_OUT_OF_MEMORY) {
        if (error) *error = failure;
    } else {
        mote_error_set(error, MOTE_INVALID_ARGUMENT, "meta must be a JSON object");
    }
    mote_free(context, root);
    return copy;
}

static bool check_channel(const mote_bundle *bundle, int index, mote_error *error) {
    const mote_channel *channel = &bundle->channels[index];
    if (!channel->name || !channel->name[0] ||
        mote_bundle_find_channel(bundle, channel->name) != index) {
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT,
                         "each channel of bundle \"%s\" needs a name of its own", bundle->name);
    }
    if ((unsigned)channel->scalar > MOTE_FLOAT32 || channel->components < 1 ||
        channel->components > MOTE_MAX_COMPONENTS) {
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT,
                         "channel \"%s\" needs a known scalar and 1 to %d components",
                         channel->name, MOTE_MAX_COMPONENTS);
    }
    return true;
}

static bool check_bundle(const mote_bundle *bundle, mote_error *error) {
    if (!bundle->name || !bundle->name[0]) {
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "a bundle needs a name");
    }
    if (bundle->channel_count < 1 || bundle->channel_count > MOTE_MAX_BUNDLE_CHANNELS) {
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "bundle \"%s\" needs 1 to %d channels",
                         bundle->name, MOTE_MAX_BUNDLE_CHANNELS);
    }
    if ((unsigned)bundle->packing > 2 && bundle->packing != 4) {
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT,
                         "the packing of bundle \"%s\" must be 1, 2 or 4", bundle->name);
    }
    for (int i = 0; i < bundle->channel_count; i++) {
        if (!check_channel(bundle, i, error)) return false;
    }
    return true;
}

static const char *keep_text(char **room, const char *text) {
    const size_t size = strlen(text) + 1;
    const char *kept = memcpy(*room, text, size);
    *room += size;
    return kept;
}

static mote_held_bundle *copy_bundle(mote_context *context, const mote_bundle *bundle,
                                     const char *meta, mote_error *error) {
    const int count = bundle->channel_count;
    uint64_t size = sizeof(mote_held_bundle) + strlen(bundle->name) + strlen(meta) + 2;
    for (int i = 0; i < count; i++) {
        size +=
            sizeof(mote_elements *) + sizeof(mote_channel) + strlen(bundle->channels[i].name) + 1;
    }
    mote_held_bundle *held = mote_alloc_zeroed(context, size, 1, error);
    if (!held) return NULL;
    mote_channel *channels = (mote_channel *)(held->rows + count);
    char *room = (char *)(channels + count);
    for (int i = 0; i < count; i++) {
        channels[i] = bundle->channels[i];
        channels[i].name = keep_text(&room, channels[i].name);
    }
    held->bundle = *bundle;
    held->bundle.name = keep_text(&room, bundle->name);
    held->bundle.channels = channels;
    held->bundle.meta = keep_text(&room, meta);
    held->bundle.packing = MOTE_MAX(bundle->packing, 1);
    return held;
}

mote_held_bundle *mote_held_bundle_create(mote_context *context, const mote_bundle *bundle,
                                          mote_error *error) {
    if (!check_bundle(bundle, error)) return NULL;
    if (!bundle->meta || strcmp(bundle->meta, "{}") == 0) {
        return copy_bundle(context, bundle, "{}", error);
    }
    char *meta = mote_copy_json_object(context, bundle->meta, error);
    mote_held_bundle *held = meta ? copy_bundle(context, bundle, meta, error) : NULL;
    mote_free(context, meta);
    return held;
}
