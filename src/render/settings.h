#ifndef MOTE_RENDER_SETTINGS_H
#define MOTE_RENDER_SETTINGS_H

#include <mote/context.h>
#include <mote/settings.h>

enum { MOTE_SETTING_COUNT = MOTE_SETTING_MAX_SH + 1 };

typedef enum mote_scope { MOTE_FOR_RENDERER, MOTE_FOR_VIEW, MOTE_FOR_OBJECT } mote_scope;

/* {0} sets nothing. */
typedef struct mote_settings {
    double value[MOTE_SETTING_COUNT];
    uint32_t is_set; /* a bit for each */
} mote_settings;

/* As options and attributes spell it: "max-std-dev". */
const char *mote_setting_name(mote_setting setting);

/* The values that it may have, in words. */
const char *mote_setting_range(mote_setting setting);

/* For the settings whose values have names. The second gives -1 for no such name. */
const char *mote_choice_name(mote_setting setting, int choice);
int mote_choice_from_name(mote_setting setting, const char *name);

bool mote_setting_changes_order(mote_setting setting);

/* Checks the scope and the range. */
bool mote_settings_set(mote_settings *settings, mote_scope scope, mote_setting setting,
                       double value, mote_error *error);

/* A setting's own value, or MOTE_INHERIT. */
double mote_settings_get(const mote_settings *settings, mote_setting setting);

/* Every value filled in, and none marked as set. */
mote_settings mote_settings_defaults(void);
mote_settings mote_settings_of_quality(double quality);
void mote_settings_overlay(mote_settings *settings, const mote_settings *over);

#endif
