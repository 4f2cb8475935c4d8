/* The page of a published scene. */
#ifndef MOTE_CLI_SITE_PAGE_H
#define MOTE_CLI_SITE_PAGE_H

#include "base/builder.h"
#include "viewer/viewer.h"

typedef struct cli_site_page {
    const char *title;          /* any text */
    const char *scene, *poster; /* plain file names; the poster may be NULL */
    const mote_viewer_desc *viewer;
} cli_site_page;

void cli_put_site_page(mote_builder *html, const cli_site_page *page);

#endif
