/* The table of formats that Mote writes. A program that only reads links none of them. */
#include "format/encoder.h"
#include "format/paths.h"

#include <stdio.h>

extern const mote_encoder mote_compressed_ply_encoder, mote_ply_encoder, mote_spz_encoder,
    mote_sog_encoder, mote_glb_encoder, mote_splat_encoder, mote_rad_encoder, mote_rdx_encoder;

/* Of two endings that fit a name, the earlier wins. */
static const mote_encoder *const encoders[] = {
    &mote_compressed_ply_encoder,
    &mote_ply_encoder,
    &mote_spz_encoder,
    &mote_sog_encoder,
    &mote_glb_encoder,
    &mote_splat_encoder,
    &mote_rad_encoder,
    &mote_rdx_encoder,
};

const mote_encoder *mote_find_encoder(const mote_write_desc *desc, mote_error *error) {
    char known[128] = "";
    for (size_t i = 0; i < MOTE_COUNT_OF(encoders); i++) {
        char extension[32];
        snprintf(extension, sizeof extension, ".%s", encoders[i]->format);
        if (desc->format ? strcmp(desc->format, encoders[i]->format) == 0
                         : desc->name && mote_name_has_extension(desc->name, extension)) {
            return encoders[i];
        }
        const size_t length = strlen(known);
        snprintf(known + length, sizeof known - length, "%s%s", i > 0 ? ", " : "",
                 encoders[i]->format);
    }
    mote_error_set(error, MOTE_INVALID_ARGUMENT, "%s a format that Mote writes (%s)",
                   desc->format ? "that is not" : "the name does not end in", known);
    return NULL;
}
