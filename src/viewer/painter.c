#include "viewer/painter.h"

#include "gpu/target.h"
#include "render/device.h"

double mote_style_value(const mote_style *style, mote_setting setting) {
    const double own = mote_settings_get(&style->settings, setting);
    if (!isnan(own)) return own;
    if (setting == MOTE_SETTING_SORT_MODE) return MOTE_SORT_MODE_AUTO;
    return setting == MOTE_SETTING_QUALITY ? MOTE_QUALITY_BALANCED
                                           : mote_settings_defaults().value[setting];
}

bool mote_painter_open(mote_painter *painter, mote_device *device, const mote_renderer_desc *desc,
                       const mote_style *style, mote_error *error) {
    *painter = (mote_painter){.device = mote_device_retain(device)};
    painter->renderer = mote_renderer_create(device, desc, error);
    return painter->renderer && mote_painter_restyle(painter, style, error);
}

void mote_painter_close(mote_painter *painter) {
    mote_hdr_destroy(painter->hdr);
    mote_renderer_destroy(painter->renderer);
    mote_device_release(painter->device);
    *painter = (mote_painter){0};
}

bool mote_painter_restyle(mote_painter *painter, const mote_style *style, mote_error *error) {
    painter->style = *style;
    for (int i = 0; i < MOTE_SETTING_COUNT; i++) {
        const bool has_own_default = i == MOTE_SETTING_QUALITY || i == MOTE_SETTING_SORT_MODE;
        const double value = has_own_default ? mote_style_value(style, (mote_setting)i)
                                             : mote_settings_get(&style->settings, (mote_setting)i);
        if (!mote_renderer_set(painter->renderer, (mote_setting)i, value, error)) return false;
    }
    return !style->hdr || painter->hdr || (painter->hdr = mote_hdr_create(painter->device, error));
}

bool mote_painter_paint(mote_painter *painter, int width, int height, mote_error *error) {
    const mote_style *style = &painter->style;
    glViewport(0, 0, width, height);
    mote_gpu_clear(style->background);
    const bool is_hdr = style->hdr && mote_hdr_begin(painter->hdr, width, height, error);
    mote_renderer_draw(painter->renderer);
    if (is_hdr) {
        mote_tone tone = MOTE_DEFAULT_TONE;
        if (style->exposure > 0) tone.exposure = (float)style->exposure;
        mote_hdr_end(painter->hdr, &tone);
    }
    return is_hdr == style->hdr;
}
