/* Streams from a URL. A server that ignores ranges sends the file once, into a temporary one. */
#ifndef MOTE_HOST_DESKTOP_RANGES_H
#define MOTE_HOST_DESKTOP_RANGES_H

#include "viewer/origin.h"

mote_origin *mote_origin_at_url(mote_context *context, const char *url, mote_error *error);

#endif
