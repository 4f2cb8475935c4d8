#include "stages.h"

#include "base/error.h"

enum { PIECE_BYTES = 1 << 20 };

static bool feed_file(mote_loader *loader, FILE *stream, mote_error *error) {
    static uint8_t piece[PIECE_BYTES];
    while (!feof(stream)) {
        const size_t size = fread(piece, 1, sizeof piece, stream);
        if (ferror(stream)) return MOTE_FAIL(error, MOTE_IO, "cannot read the scene");
        if (!mote_loader_feed(loader, piece, size, error)) return false;
    }
    return true;
}

/* In pieces and with no size given, as from a network. */
mote_cloud *bench_load(mote_context *context, const char *file, mote_error *error) {
    FILE *stream = fopen(file, "rb");
    if (!stream) {
        mote_error_set(error, MOTE_IO, "cannot open %s", file);
        return NULL;
    }
    const double start = mote_clock();
    mote_loader *loader = mote_loader_create(context, &(mote_load_desc){.name = file}, error);
    mote_cloud *cloud = NULL;
    if (loader && feed_file(loader, stream, error)) cloud = mote_loader_finish(loader, error);
    bench_print_time("load", mote_clock() - start);
    mote_loader_destroy(loader);
    fclose(stream);
    return cloud;
}
