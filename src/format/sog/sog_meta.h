/* A meta.json of any version, as tables from the images' bytes to values. */
#ifndef MOTE_FORMAT_SOG_META_H
#define MOTE_FORMAT_SOG_META_H

#include "base/json.h"
#include "format/sog/sog.h"

typedef struct mote_sog_model {
    bool antialiased;
    bool flat; /* 2DGS: the third scale means nothing */
} mote_sog_model;

typedef struct mote_sog_meta {
    int version;
    uint32_t count;
    mote_sog_model model;
    int sh_degree;                      /* 0 too if it is left to the width of the centroids */
    uint32_t palette_size;              /* 0 if it is left to their height */
    const char *files[MOTE_SOG_IMAGES]; /* these point into the JSON; NULL for no image */
    double least[3], most[3];           /* of sign(p) ln(1 + |p|) */
    float log_scale[3][256], dc[3][256], opacity[256], excess[256], sh[256];
} mote_sog_meta;

bool mote_sog_meta_parse(const mote_json *root, mote_sog_meta *meta, mote_error *error);

/* Leaves *model alone if the object names none. */
void mote_sog_model_parse(const mote_json *root, mote_sog_model *model);

#endif
