/* In one dimension a cluster is a run of the sorted values. The best way to cut the first n into k
 * runs follows from the best ways to cut fewer into k - 1, and its last cut never moves left as n
 * grows, so each k takes n log n steps. */
#include "splat/kmeans/codebook.h"

#include "base/memory.h"

#include <math.h>

void mote_histogram_add(mote_histogram *histogram, const float *values, size_t count) {
    static const float HALF = (MOTE_HISTOGRAM_BINS - 1) / 2.0F;
    for (size_t i = 0; i < count; i++) {
        const int bin = (int)(HALF + HALF * (values[i] / (fabsf(values[i]) + 2)));
        histogram->bins[bin].count++;
        histogram->bins[bin].sum += values[i];
    }
}

/* What is known of the first n bins that are not empty. */
typedef struct prefix {
    double weight, moment;
    double gain[2]; /* of the best cuts into an even and an odd number of runs */
} prefix;

/* A bin weighs only the root of its count. Rare values are those of the largest and brightest
 * splats, where an error shows the most. */
static void sum_prefixes(const mote_histogram *histogram, prefix *prefixes) {
    for (int bin = 0; bin < MOTE_HISTOGRAM_BINS; bin++) {
        const double count = histogram->bins[bin].count, weight = sqrt(count);
        if (count == 0) continue;
        prefixes[1].weight = prefixes->weight + weight;
        prefixes[1].moment = prefixes->moment + weight * (histogram->bins[bin].sum / count);
        prefixes++;
    }
}

static double mean_between(const prefix *start, const prefix *end) {
    return (end->moment - start->moment) / (end->weight - start->weight);
}

/* How much of the values' sum of squares their mean accounts for. The rest is the error. */
static double gain_between(const prefix *start, const prefix *end) {
    return (end->moment - start->moment) * mean_between(start, end);
}

typedef struct interval {
    int first, last;
} interval;

/* The search for one number of runs. */
typedef struct pass {
    prefix *prefixes;
    uint16_t *last_cuts; /* of each prefix */
    int parity;
} pass;

static void find_last_cuts(const pass *self, interval ends, interval cuts) {
    if (ends.first > ends.last) return;
    prefix *prefixes = self->prefixes;
    const int middle = (ends.first + ends.last) / 2;
    prefix *end = &prefixes[middle];
    int best = cuts.first;
    double most = -1;
    for (int cut = cuts.first; cut <= MOTE_MIN(cuts.last, middle - 1); cut++) {
        const double gain = prefixes[cut].gain[!self->parity] + gain_between(&prefixes[cut], end);
        best = gain > most ? cut : best;
        most = MOTE_MAX(gain, most);
    }
    end->gain[self->parity] = most;
    self->last_cuts[middle] = (uint16_t)best;
    find_last_cuts(self, (interval){ends.first, middle - 1}, (interval){cuts.first, best});
    find_last_cuts(self, (interval){middle + 1, ends.last}, (interval){best, cuts.last});
}

static void cut_into_runs(prefix *prefixes, uint16_t *last_cuts, int count, float *means) {
    const int runs = MOTE_MIN(count, MOTE_CODEBOOK_SIZE);
    for (int k = 1; k <= runs; k++) {
        const pass next = {prefixes, last_cuts + (k - 1) * (count + 1), k % 2};
        find_last_cuts(&next, (interval){k, count - (runs - k)},
                       (interval){k - 1, k == 1 ? 0 : count - 1});
    }
    for (int run = runs - 1, end = count; run >= 0; run--) {
        const int start = last_cuts[run * (count + 1) + end];
        means[run] = (float)mean_between(&prefixes[start], &prefixes[end]);
        end = start;
    }
    for (int unused = runs; unused < MOTE_CODEBOOK_SIZE; unused++) {
        means[unused] = runs > 0 ? means[runs - 1] : 0;
    }
}

bool mote_codebook_fit(mote_context *context, const mote_histogram *histogram,
                       mote_codebook *codebook, mote_error *error) {
    uint32_t count = 0;
    for (int bin = 0; bin < MOTE_HISTOGRAM_BINS; bin++) {
        count += histogram->bins[bin].count > 0;
    }
    prefix *prefixes = mote_alloc_zeroed(context, count + 1, sizeof *prefixes, error);
    uint16_t *last_cuts =
        prefixes ? mote_alloc(context, count + 1, MOTE_CODEBOOK_SIZE * sizeof(uint16_t), error)
                 : NULL;
    const bool has_room = last_cuts;
    if (has_room) {
        sum_prefixes(histogram, prefixes);
        cut_into_runs(prefixes, last_cuts, (int)count, codebook->values);
        for (int i = 0; i < MOTE_CODEBOOK_SIZE; i++) {
            codebook->borders[i] = (codebook->values[MOTE_MAX(i - 1, 0)] + codebook->values[i]) / 2;
        }
    }
    mote_free(context, last_cuts);
    mote_free(context, prefixes);
    return has_room;
}
