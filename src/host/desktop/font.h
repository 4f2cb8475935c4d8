/* Lines of UTF-8 text in the system's sans-serif font. With no font, they are blank. */
#ifndef MOTE_HOST_DESKTOP_FONT_H
#define MOTE_HOST_DESKTOP_FONT_H

#include <mote/context.h>

typedef struct mote_font mote_font;

/* NULL if there is none, which the other calls take too. */
mote_font *mote_font_open(mote_context *context);
void mote_font_close(mote_font *font);

/* Of the first `length` bytes, at a size of so many pixels to the em. */
double mote_font_width(const mote_font *font, const char *text, size_t length, double size);

typedef struct mote_ink {
    uint8_t *rows; /* how much of each pixel is covered */
    int width, height;
} mote_ink;

/* Draws over what is there, from the left and centred in the height. */
void mote_font_draw(const mote_font *font, const char *text, size_t length, double size,
                    const mote_ink *ink);

#endif
