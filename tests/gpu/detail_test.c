/* How the budget of a streamed scene follows the frame rate, on a made-up clock. */
#include "picture.h"
#include "support/test.h"
#include "viewer/detail.h"

enum { BUDGET = 1000000 };

typedef struct flight {
    mote_detail detail;
    mote_part part;
    double now, x;
} flight;

/* Each frame draws what the last one asked for, at `cost` seconds for the whole budget. */
static uint32_t fly(flight *self, int frames, double step, double cost) {
    const mote_parts parts = {.context = test_context(), .first = &self->part};
    for (int i = 0; i < frames; i++) {
        const mote_camera camera = camera_at(self->x += step, 0, 1, 8, 8);
        mote_detail_state state;
        self->now += fmax(cost * self->part.count / BUDGET, 1.0 / 60);
        CHECK_OK(
            mote_detail_update(&self->detail, &parts, &camera, self->now, &state, &test_error));
        const mote_aim *aim = (const void *)self->detail.aim.bytes;
        self->detail.answered = aim->serial;
        self->part.count = aim->budget;
    }
    mote_buffer_free(parts.context, &self->detail.aim);
    self->detail.answered = 0;
    return self->part.count;
}

TEST(a_moving_camera_gets_the_splats_that_the_frame_rate_allows_and_a_still_one_all) {
    flight paced = {.detail.budget = BUDGET, .part.source = 1}, fixed = paced;
    const double seconds = 0.1 * fly(&paced, 100, 0.01, 0.1) / BUDGET;
    CHECK_THAT(seconds > 1.0 / 45 && seconds <= 1.0 / 27, "a frame takes %g s", seconds);
    CHECK_EQUAL(fly(&paced, 100, 0.01, 100), BUDGET / 10);
    CHECK_EQUAL(fly(&paced, 300, 0.01, 0.001), BUDGET);
    CHECK(fly(&paced, 100, 0.01, 0.1) < BUDGET / 2);
    CHECK_EQUAL(fly(&paced, 20, 0, 0.1), BUDGET);
    fixed.detail.is_fixed = true;
    CHECK_EQUAL(fly(&fixed, 100, 0.01, 0.1), BUDGET);
}
