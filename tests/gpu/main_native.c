/* Runs the GPU tests with no display. */
#include "host/headless.h"
#include "lesser_gpu.h"

#include <stdio.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

int main(int argc, char **argv) {
    mote_headless headless;
    mote_error error;
    if (!mote_headless_open(&headless, &error)) {
        printf("not ok - %s\n", error.message);
        return 1;
    }
    const int code = lesser_gpu_main(argc, argv);
#ifdef __SANITIZE_ADDRESS__
    /* Closing unloads the driver, and what its globals point to would then count as leaked. */
    fflush(stdout);
    __lsan_do_leak_check();
#endif
    mote_headless_close(&headless);
    return code;
}
