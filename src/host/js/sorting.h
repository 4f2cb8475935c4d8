/* Sorting for a page that has no threads: on a plain worker, which runs sort_server.c. */
#ifndef MOTE_HOST_JS_SORTING_H
#define MOTE_HOST_JS_SORTING_H

#include "render/order.h"

extern const mote_sort_service mote_js_sort_service;

/* Where an order's slots go, and then how many came; negative for a failure. */
uint32_t *mote_js_order_slots(mote_order *order);
void mote_js_order_arrived(mote_order *order, int32_t visible);

#endif
