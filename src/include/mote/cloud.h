/* Clouds: sets of splats in memory, and the ways to load one.
 *
 *     mote_cloud *cloud = mote_cloud_load_file(context, "room.spz", NULL, &error);
 *
 * The format is told by the content. Loading is safe on untrusted bytes, keeps the file's own
 * coordinates, and drops splats that cannot be drawn, with a warning. */
#ifndef MOTE_CLOUD_H
#define MOTE_CLOUD_H

#include <mote/context.h>

#define MOTE_MAX_SH_DEGREE 4
#define MOTE_MAX_SPLATS 0x7FFFFFFFu

/* Counted by reference and never changed once loaded, so any thread may read one. */
typedef struct mote_cloud mote_cloud;

typedef struct mote_info {
    const char *format; /* "ply", "spz"; static storage */
    int version;        /* of the format; 0 if it has none */
    uint32_t count;
    int sh_degree;
    bool antialiased; /* trained with opacity compensation, and drawn with it */
    float up[3];      /* from the file's record, or else its format's convention */
} mote_info;

/* A sphere around the bulk of a cloud, which far outliers do not move. */
typedef struct mote_sphere {
    double center[3];
    double radius;
} mote_sphere;

/* The callbacks run on the thread that loads. */
typedef struct mote_load_desc {
    const char *name; /* what messages call the data; default: the path, or "input" */
    uint64_t size;    /* of a stream, if known: lets a lying header be refused at once */
    void (*warn)(void *user, const char *message);
    bool (*progress)(void *user, float fraction); /* never falls; return false to cancel */
    void *user;
} mote_load_desc;

mote_cloud *mote_cloud_load_file(mote_context *context, const char *path,
                                 const mote_load_desc *desc, mote_error *error);

/* The bytes are only read during the call. */
mote_cloud *mote_cloud_load_memory(mote_context *context, const void *bytes, size_t size,
                                   const mote_load_desc *desc, mote_error *error);

/* Loads from pieces of any size, as they arrive. After a failure only destroy is useful. */
typedef struct mote_loader mote_loader;

mote_loader *mote_loader_create(mote_context *context, const mote_load_desc *desc,
                                mote_error *error);
bool mote_loader_feed(mote_loader *loader, const void *bytes, size_t size, mote_error *error);

/* Says that the data has ended, and hands over the cloud. */
mote_cloud *mote_loader_finish(mote_loader *loader, mote_error *error);
void mote_loader_destroy(mote_loader *loader);

const mote_info *mote_cloud_info(const mote_cloud *cloud);
mote_sphere mote_cloud_bulk(const mote_cloud *cloud);

/* A new cloud has one reference. Release frees it with the last, and ignores NULL. */
mote_cloud *mote_cloud_retain(mote_cloud *cloud);
void mote_cloud_release(mote_cloud *cloud);

#endif
