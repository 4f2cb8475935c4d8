/* The shape of the cov layout: six half floats after the colour. Three are the logarithms of the
 * variances, and three those of the correlations xy, xz and yz, negated for a negative one. */
#include "base/memory.h"
#include "splat/codec.h"
#include "splat/layout.h"

#include <string.h>

static const int pairs[3][2] = {{0, 1}, {0, 2}, {1, 2}};

/* A logarithm of 0 would read as no correlation, so a full one stops just short. */
static float fold_correlation(double correlation) {
    if (!(fabs(correlation) > 0)) return 0;
    const double logarithm = MOTE_MIN(MOTE_MAX(log(fabs(correlation)), -100), -1e-7);
    return (float)(correlation < 0 ? -logarithm : logarithm);
}

void mote_cov_encode(mote_mat3 covariance, mote_texel *b) {
    uint16_t halves[6];
    for (int k = 0; k < 3; k++) {
        const int i = pairs[k][0], j = pairs[k][1];
        const double spread = sqrt(covariance.at[i][i] * covariance.at[j][j]);
        halves[k] = mote_half_encode((float)log(covariance.at[k][k]));
        halves[3 + k] = mote_half_encode(fold_correlation(covariance.at[i][j] / spread));
    }
    memcpy(b->word + 1, halves, sizeof halves);
}

mote_mat3 mote_cov_decode(mote_texel b) {
    uint16_t halves[6];
    memcpy(halves, b.word + 1, sizeof halves);
    mote_mat3 covariance;
    for (int k = 0; k < 3; k++) {
        covariance.at[k][k] = exp((double)mote_half_decode(halves[k]));
    }
    for (int k = 0; k < 3; k++) {
        const int i = pairs[k][0], j = pairs[k][1];
        const double folded = mote_half_decode(halves[3 + k]);
        const double correlation = folded == 0 ? 0 : copysign(exp(-fabs(folded)), -folded);
        covariance.at[i][j] = covariance.at[j][i] =
            correlation * sqrt(covariance.at[i][i] * covariance.at[j][j]);
    }
    return covariance;
}
