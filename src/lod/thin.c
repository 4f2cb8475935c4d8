/* A splat's chance to stay follows its weight, and one that stays grows to stand for those that
 * went. */
#include "lod/build.h"

typedef struct thinner {
    mote_stage stage;
    uint32_t most, promised, seen, kept;
    float owed; /* chances that have not yet added up to a splat */
} thinner;

static bool begin(mote_sink *sink, const mote_info *source, mote_error *error) {
    thinner *self = (thinner *)sink;
    mote_info info = *source;
    self->promised = source->count;
    info.count = MOTE_MIN(info.count, self->most);
    return self->stage.next->begin(self->stage.next, &info, error);
}

/* The factor from weights to chances, which stop at 1, that keeps `quota` splats or a few less. */
static float find_factor(const float *weights, uint32_t count, float quota) {
    float factor = 0;
    for (int round = 0; round < 6; round++) {
        float sure = 0, rest = 1e-30F;
        for (uint32_t row = 0; row < count; row++) {
            *(weights[row] * factor >= 1 ? &sure : &rest) +=
                weights[row] * factor >= 1 ? 1 : weights[row];
        }
        factor = MOTE_MAX((quota - sure) / rest, factor);
    }
    return factor;
}

static bool take(mote_sink *sink, mote_batch *batch, mote_error *error) {
    thinner *self = (thinner *)sink;
    float(*scale)[MOTE_BATCH_STRIDE] = &batch->column[MOTE_LOG_SCALE];
    float weights[MOTE_BATCH_ROWS];
    for (uint32_t row = 0; row < batch->count; row++) {
        const float a = scale[0][row], b = scale[1][row], c = scale[2][row];
        const float log_area = MOTE_MAX(MOTE_MAX(a + b, b + c), c + a);
        weights[row] = mote_batch_opacity(batch, row) * expf(MOTE_MIN(log_area, 60));
    }
    self->seen += batch->count;
    const double due = (double)self->most * self->seen / MOTE_MAX(self->promised, self->seen);
    const float factor = find_factor(weights, batch->count, (float)(due - self->kept) - self->owed);
    bool keep[MOTE_BATCH_ROWS];
    for (uint32_t row = 0; row < batch->count; row++) {
        const float chance = weights[row] * factor < 1 ? weights[row] * factor : 1;
        self->owed += chance;
        keep[row] = self->owed >= 1 && chance > 0 && self->kept < self->most;
        if (!keep[row]) continue;
        self->owed--;
        self->kept++;
        for (int i = 0; i < 3; i++) {
            scale[i][row] -= logf(chance) / 2;
        }
    }
    mote_batch_keep(batch, keep);
    return batch->count == 0 || self->stage.next->take(self->stage.next, batch, error);
}

mote_stage *mote_thinning_stage(mote_context *context, uint32_t most, mote_sink *next,
                                mote_error *error) {
    thinner *self = mote_stage_create(context, sizeof *self, next, error);
    if (!self) return NULL;
    self->stage.sink.begin = begin;
    self->stage.sink.take = take;
    self->stage.sink.keeps_tree = false;
    self->most = most;
    return &self->stage;
}
