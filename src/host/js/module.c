#include "host/js/module.h"

mote_context *mote_js_context;
mote_error mote_js_failure;

mote_error *mote_js_start(int threads) {
    mote_js_context = mote_context_create(&(mote_context_desc){.threads = threads}, NULL);
    return mote_js_context ? &mote_js_failure : NULL;
}
