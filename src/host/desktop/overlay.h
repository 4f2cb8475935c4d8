/* Boxes, lines and text over the picture. Sizes are in points, which `scale` takes to pixels. */
#ifndef MOTE_HOST_DESKTOP_OVERLAY_H
#define MOTE_HOST_DESKTOP_OVERLAY_H

#include "gpu/program.h"
#include "host/desktop/font.h"

enum { MOTE_LINE_HEIGHT = 21 };

typedef struct mote_overlay {
    mote_gpu *gpu;
    mote_program *program;
    mote_font *font;
    mote_gpu_array ink;
    double scale, width, height;
} mote_overlay;

typedef struct mote_rectangle {
    double x, y, width, height;
} mote_rectangle;

/* Close it after a failure too. */
bool mote_overlay_open(mote_overlay *overlay, mote_gpu *gpu, mote_error *error);
void mote_overlay_close(mote_overlay *overlay);

/* For a framebuffer of so many pixels. GL's state must be borrowed from here to the last draw. */
void mote_overlay_begin(mote_overlay *overlay, int width, int height, double scale);

/* Colours are 0xRRGGBBAA. */
void mote_overlay_box(const mote_overlay *overlay, mote_rectangle box, double radius,
                      uint32_t color);
void mote_overlay_line(const mote_overlay *overlay, const double from[2], const double to[2],
                       double thickness, uint32_t color);

/* One line, whose box has its top left corner at x, y. */
void mote_overlay_text(mote_overlay *overlay, double x, double y, const char *text, size_t length,
                       uint32_t color);
double mote_overlay_width_of(const mote_overlay *overlay, const char *text, size_t length);

#endif
