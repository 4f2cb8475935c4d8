#include "host/desktop/font.h"

#include "base/builder.h"
#include "format/file.h"

#include <fontconfig/fontconfig.h>
#include <math.h>

#ifndef __clang_analyzer__ /* the library's code is not ours to lint */
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#include <stb_truetype.h>

struct mote_font {
    mote_builder file;
    stbtt_fontinfo face;
};

static bool load_match(mote_font *font, const FcPattern *match) {
    FcChar8 *path;
    int index = 0;
    FcPatternGetInteger(match, FC_INDEX, 0, &index);
    if (FcPatternGetString(match, FC_FILE, 0, &path) != FcResultMatch ||
        !mote_fetch_from_disk("", &(mote_request){.path = (char *)path}, &font->file.output,
                              &font->file.failure)) {
        return false;
    }
    const uint8_t *bytes = font->file.buffer.bytes;
    const int start = bytes ? stbtt_GetFontOffsetForIndex(bytes, index & 0xFFFF) : -1;
    return start >= 0 && stbtt_InitFont(&font->face, bytes, start);
}

mote_font *mote_font_open(mote_context *context) {
    FcPattern *wish = FcNameParse((const FcChar8 *)"sans-serif:scalable=true");
    if (!wish) return NULL;
    FcConfigSubstitute(NULL, wish, FcMatchPattern);
    FcDefaultSubstitute(wish);
    FcPattern *match = FcFontMatch(NULL, wish, &(FcResult){0});
    FcPatternDestroy(wish);
    if (!match) return NULL;
    mote_font *font = MOTE_NEW(context, mote_font, NULL);
    if (font) font->file = mote_builder_make(context);
    const bool loaded = font && load_match(font, match);
    FcPatternDestroy(match);
    if (!loaded) mote_font_close(font);
    return loaded ? font : NULL;
}

void mote_font_close(mote_font *font) {
    if (!font) return;
    mote_context *context = font->file.context;
    mote_builder_free(&font->file);
    mote_free(context, font);
}

static void draw_glyph(const mote_font *font, int code, float scale, double x, int baseline,
                       const mote_ink *ink) {
    int width, height, left, top;
    uint8_t *glyph = stbtt_GetCodepointBitmapSubpixel(
        &font->face, scale, scale, (float)(x - floor(x)), 0, code, &width, &height, &left, &top);
    for (int i = 0; glyph && i < width * height; i++) {
        const int column = (int)x + left + i % width, row = baseline + top + i / width;
        if (column < 0 || column >= ink->width || row < 0 || row >= ink->height) continue;
        uint8_t *pixel = &ink->rows[row * ink->width + column];
        *pixel = MOTE_MAX(*pixel, glyph[i]);
    }
    stbtt_FreeBitmap(glyph, NULL);
}

/* Gives the width. `ink` may be NULL. */
static double set_line(const mote_font *font, const char *text, size_t length, double size,
                       const mote_ink *ink) {
    static const double CAPITAL_HEIGHT = 0.72;
    if (!font) return 0;
    const float scale = stbtt_ScaleForMappingEmToPixels(&font->face, (float)size);
    double x = 0;
    for (size_t at = 0; at < length;) {
        FcChar32 code = '?';
        const int taken = FcUtf8ToUcs4((const FcChar8 *)text + at, &code, (int)(length - at));
        at += (size_t)MOTE_MAX(taken, 1);
        if (ink) {
            draw_glyph(font, (int)code, scale, x,
                       (int)lround((ink->height + CAPITAL_HEIGHT * size) / 2), ink);
        }
        int advance;
        stbtt_GetCodepointHMetrics(&font->face, (int)code, &advance, NULL);
        x += (double)scale * advance;
    }
    return x;
}

double mote_font_width(const mote_font *font, const char *text, size_t length, double size) {
    return set_line(font, text, length, size, NULL);
}

void mote_font_draw(const mote_font *font, const char *text, size_t length, double size,
                    const mote_ink *ink) {
    set_line(font, text, length, size, ink);
}
