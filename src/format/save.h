#ifndef MOTE_FORMAT_SAVE_H
#define MOTE_FORMAT_SAVE_H

#include <mote/write.h>

/* Hears what share of the splats the writer has taken, and returns false to cancel. */
typedef struct mote_watcher {
    bool (*progress)(void *user, float fraction);
    void *user;
} mote_watcher;

/* As mote_cloud_write. */
bool mote_cloud_write_watched(const mote_cloud *cloud, const mote_write_desc *desc,
                              mote_output *output, mote_watcher watcher, mote_error *error);

#endif
