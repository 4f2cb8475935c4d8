#include "splat/probe.h"

#include "base/error.h"

static bool note_info(mote_sink *sink, const mote_info *info, mote_error *error) {
    mote_probe *self = (mote_probe *)sink;
    self->info = *info;
    self->has_answer = true;
    return MOTE_FAIL(error, MOTE_CANCELLED, "cancelled");
}

mote_probe mote_probe_make(void) {
    return (mote_probe){.sink.begin = note_info};
}
