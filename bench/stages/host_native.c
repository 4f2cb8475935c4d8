#include "stages.h"

#include "host/headless.h"

bool bench_open_gl(mote_error *error) {
    static mote_headless headless;
    return mote_headless_open(&headless, error);
}
