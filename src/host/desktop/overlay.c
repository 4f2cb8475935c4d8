#include "host/desktop/overlay.h"

#include <math.h>

static const double FONT_SIZE = 13;
static const mote_gpu_format INK_FORMAT = {MOTE_UINT8, 1, 1};

bool mote_overlay_open(mote_overlay *overlay, mote_gpu *gpu, mote_error *error) {
    *overlay = (mote_overlay){.gpu = gpu, .font = mote_font_open(gpu->context)};
    const mote_program_desc desc = {.vertex = "overlay.vert", .fragment = "overlay.frag"};
    return (overlay->program = mote_program_get(gpu, &desc, error)) &&
           mote_gpu_array_create(gpu, &overlay->ink, INK_FORMAT, MOTE_LAYER_TEXELS, error);
}

void mote_overlay_close(mote_overlay *overlay) {
    mote_gpu_array_destroy(&overlay->ink);
    mote_font_close(overlay->font);
}

void mote_overlay_begin(mote_overlay *overlay, int width, int height, double scale) {
    overlay->scale = scale;
    overlay->width = width / scale;
    overlay->height = height / scale;
    glViewport(0, 0, width, height);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glBindVertexArray(overlay->gpu->vertex_array);
    mote_program_use(overlay->program);
    mote_program_bind(overlay->program, "ink", &overlay->ink);
    MOTE_SET(overlay->program, "viewport", width, height);
}

/* In pixels, and turned by an angle about its centre. */
static void draw(const mote_overlay *overlay, mote_rectangle box, double angle, double radius,
                 uint32_t color) {
    mote_program *program = overlay->program;
    MOTE_SET(program, "box", box.x + box.width / 2, box.y + box.height / 2, box.width / 2,
             box.height / 2);
    MOTE_SET(program, "along", cos(angle), sin(angle));
    MOTE_SET(program, "radius", radius);
    MOTE_SET(program, "color", (color >> 24) / 255.0, (color >> 16 & 255) / 255.0,
             (color >> 8 & 255) / 255.0, (color & 255) / 255.0);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void mote_overlay_box(const mote_overlay *overlay, mote_rectangle box, double radius,
                      uint32_t color) {
    const double s = overlay->scale;
    draw(overlay, (mote_rectangle){box.x * s, box.y * s, box.width * s, box.height * s}, 0,
         radius * s, color);
}

void mote_overlay_line(const mote_overlay *overlay, const double from[2], const double to[2],
                       double thickness, uint32_t color) {
    const double s = overlay->scale, dx = to[0] - from[0], dy = to[1] - from[1];
    const double length = hypot(dx, dy) + thickness;
    const mote_rectangle box = {(from[0] + (dx - length) / 2) * s,
                                (from[1] + (dy - thickness) / 2) * s, length * s, thickness * s};
    draw(overlay, box, atan2(dy, dx), thickness * s / 2, color);
}

double mote_overlay_width_of(const mote_overlay *overlay, const char *text, size_t length) {
    return mote_font_width(overlay->font, text, length, FONT_SIZE);
}

void mote_overlay_text(mote_overlay *overlay, double x, double y, const char *text, size_t length,
                       uint32_t color) {
    const double s = overlay->scale;
    const int height = (int)ceil(MOTE_LINE_HEIGHT * s), widest = MOTE_LAYER_TEXELS / height;
    const int width = (int)fmin(mote_overlay_width_of(overlay, text, length) * s + 2, widest);
    const mote_range all = {0, (uint32_t)(width * height)};
    const mote_ink ink = {mote_alloc_zeroed(overlay->gpu->context, all.count, 1, NULL), width,
                          height};
    if (!ink.rows) return;
    mote_font_draw(overlay->font, text, length, FONT_SIZE * s, &ink);
    mote_gpu_array_upload(&overlay->ink, all, ink.rows, NULL);
    draw(overlay, (mote_rectangle){round(x * s), round(y * s), width, height}, 0, -1, color);
    mote_free(overlay->gpu->context, ink.rows);
}
