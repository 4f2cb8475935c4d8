/* One SOG while it is read: first its meta.json, then its images, then rows from those. */
#ifndef MOTE_FORMAT_SOG_SCENE_H
#define MOTE_FORMAT_SOG_SCENE_H

#include "format/sog/sog_folder.h"
#include "format/sog/sog_meta.h"

typedef struct mote_sog_scene {
    mote_sog_folder folder;
    mote_sog_meta meta;
    mote_image images[MOTE_SOG_IMAGES];
    mote_float_palette palette; /* has no values if SH is missing or skipped */
    /* e to the power of a position's stored value is the product of these, by axis and byte. */
    double high_factor[3][256], low_factor[3][256];
} mote_sog_scene;

/* Settles meta.sh_degree, and reads no more of any image than that takes. The folder's path and the
 * JSON must outlive the scene. */
mote_sog_scene *mote_sog_scene_open(const mote_sog_folder *folder, const mote_json *root,
                                    mote_error *error);
void mote_sog_scene_close(mote_sog_scene *scene);

/* Decodes the images, side by side. */
bool mote_sog_scene_load_images(mote_sog_scene *scene, mote_error *error);

/* Loads the images, and makes the palette and the tables that rows are read with. */
bool mote_sog_scene_load(mote_sog_scene *scene, mote_error *error);

/* Emits a run of the splats: with labels if the decoding has the palette, and otherwise with SH up
 * to its degree. */
bool mote_sog_scene_emit(const mote_sog_scene *scene, uint32_t first, uint32_t count,
                         mote_error *error);

#endif
