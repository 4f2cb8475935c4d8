/* Sorting on a worker that shares no memory. The client writes messages as plain bytes, and a
 * server, which is the same program, keeps a copy of the points and answers with orders. */
#ifndef MOTE_SORT_REMOTE_H
#define MOTE_SORT_REMOTE_H

#include "base/builder.h"
#include "base/bytes.h"
#include "sort/sort.h"

/* Points are known by their address. They hold `capacity`, of which these are new. */
void mote_remote_put_points(mote_builder *message, const mote_points *points, uint32_t capacity,
                            uint32_t first, uint32_t count);
void mote_remote_put_forget(mote_builder *message, const mote_points *points);

/* The runs' points must have been put. Keys that are in place already are read from `keys`. */
void mote_remote_put_sort(mote_builder *message, const mote_key_run *runs, uint32_t count, int bits,
                          const uint32_t *keys);

/* Starts as {.context = ...}. */
typedef struct mote_sort_server {
    mote_context *context;
    struct mote_points_copy *copies;
    mote_sorter sorter; /* its items are the last order */
    uint32_t visible;
} mote_sort_server;

/* Takes any number of messages from its own client, at an address that suits any type. */
bool mote_sort_server_take(mote_sort_server *server, mote_span messages, mote_error *error);
void mote_sort_server_close(mote_sort_server *server);

#endif
