/* Runs the GPU tests with no display. */
#include "host/headless.h"
#include "lesser_gpu.h"

#include <stdio.h>

int main(int argc, char **argv) {
    mote_headless headless;
    mote_error error;
    if (!mote_headless_open(&headless, &error)) {
        printf("not ok - %s\n", error.message);
        return 1;
    }
    const int code = lesser_gpu_main(argc, argv);
    mote_headless_close(&headless);
    return code;
}
