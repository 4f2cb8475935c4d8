/* Reads files over HTTP, through libcurl. */
#ifndef MOTE_HOST_DESKTOP_DOWNLOAD_H
#define MOTE_HOST_DESKTOP_DOWNLOAD_H

#include "splat/batch.h"

/* As mote_read_file, with the files beside it at hand. Even while nothing arrives it calls
 * desc->progress about once a second. */
bool mote_read_url(mote_context *context, const char *url, const mote_load_desc *desc,
                   mote_sink *sink, mote_error *error);

#endif
