#ifndef MOTE_SPLAT_BULK_H
#define MOTE_SPLAT_BULK_H

#include <mote/cloud.h>

/* Where most of a cloud is, from quantiles of a sample of its visible leaves. */
mote_sphere mote_measure_bulk(const mote_cloud *cloud);

#endif
