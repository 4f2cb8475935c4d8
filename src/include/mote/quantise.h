/* The quantiser under Mote's codecs: a number from min to max as a code of 1 to 30 bits.
 *
 * Code 0 is min, the highest code is max, and the steps between are equal. A number goes to the
 * nearest code, halves upwards, so it comes back within (max - min) / (2 (2^bits - 1)). */
#ifndef MOTE_QUANTISE_H
#define MOTE_QUANTISE_H

#include <stdint.h>

#include <mote/context.h>

MOTE_BEGIN_C

/* What NaN becomes. It is no code of any width, and it comes back as NaN. */
#define MOTE_QUANTISED_NAN 0xFFFFFFFFu

/* A number outside the range goes to the nearer end, and every number goes to 0 if min equals max.
 * Bits outside 1 to 30, and a range that is reversed or not finite, give MOTE_QUANTISED_NAN. */
uint32_t mote_quantise(double value, double min, double max, int bits);

/* NaN for a code that does not fit in the bits, and for such arguments as above. */
double mote_dequantise(uint32_t code, double min, double max, int bits);

/* The number as it will be once it has been stored. */
double mote_quantise_round_trip(double value, double min, double max, int bits);

MOTE_END_C

#endif
