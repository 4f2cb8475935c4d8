/* The formulas of SOG's specification, in double precision. */
#include "sog_files.h"
#include "support/test.h"

static double value_of(const test_sog *sog, int channel, uint8_t byte) {
    return sog->version == 1 ? -4 - channel + (8 + channel) * (byte / 255.0) : byte / 32.0 - 4;
}

static void check_rotation(const test_sog *sog, const uint8_t *pixel, const float *xyzw) {
    double q[4] = {1, 0, 0, 0}; /* w, x, y, z */
    if (sog->version == 3) {
        const double r = hypot(hypot(pixel[0] - 128, pixel[1] - 128), pixel[2] - 128) / 127;
        q[0] = cos(M_PI * r / 2);
        for (int c = 0; c < 3 && r > 0; c++) {
            q[1 + c] = (pixel[c] - 128) / 127.0 * sin(M_PI * r / 2) / r;
        }
    } else if (pixel[3] >= 252) {
        double squares = 0;
        for (int c = 0, next = 0; c < 4; c++) {
            q[c] = c == pixel[3] - 252 ? 0 : (pixel[next++] / 255.0 - 0.5) * sqrt(2);
            squares += q[c] * q[c];
        }
        q[pixel[3] - 252] = sqrt(fmax(0, 1 - squares));
    }
    for (int c = 0; c < 4; c++) {
        CHECK_NEAR(xyzw[c], q[(c + 1) % 4], 1e-4);
    }
}

static void check_opacity(const test_sog *sog, uint8_t byte, float logit, float excess) {
    const double mass = sog->version == 1   ? 1 / (1 + exp(-value_of(sog, 3, byte)))
                        : sog->version == 2 ? byte / 255.0
                                            : pow(byte / 204.0, 2);
    CHECK_NEAR(mote_sigmoid(logit) * exp((pow(1 + 4 * excess, 2) - 1) / M_E), mass, 1e-5);
}

void test_check_sog_splat(const test_sog *sog, uint32_t i, const test_splats *splats, uint32_t at) {
    const float *row = test_row(splats, at);
    const mote_image *images = sog->images;
    for (int c = 0; c < 3; c++) {
        const int stored = images[0].pixels[i][c] + 256 * images[1].pixels[i][c];
        const double n = -1 - c + (3 + c) * (stored / 65535.0), p = copysign(expm1(fabs(n)), n);
        CHECK_NEAR(row[MOTE_CENTER + c], p, 1e-7 * fabs(p) + 1e-15);
        CHECK_NEAR(row[MOTE_LOG_SCALE + c], value_of(sog, c, images[2].pixels[i][c]), 1e-5);
        CHECK_NEAR(row[MOTE_DC + c], value_of(sog, c, images[4].pixels[i][c]), 1e-5);
    }
    check_rotation(sog, images[3].pixels[i], row + MOTE_ROTATION);
    check_opacity(sog, images[4].pixels[i][3], row[MOTE_OPACITY], splats->extras[at].excess);
    const int label = mote_load_u16(images[6].pixels[i]), k = mote_sh_coefficients(sog->sh_degree);
    mote_pixel *entry = images[5].pixels + label / 64 * (int)images[5].width + label % 64 * k;
    for (int c = 0; c < 3 * mote_sh_coefficients(splats->info.sh_degree); c++) {
        CHECK_NEAR(row[MOTE_SH + c], c < 3 * k ? value_of(sog, 0, entry[c / 3][c % 3]) : 0, 1e-5);
    }
}

void test_check_sog_decodes(const test_sog *sog, test_bytes file) {
    const test_splats splats = test_load(file);
    CHECK(strcmp(splats.info.format, "sog") == 0 && splats.info.axes == MOTE_AXES_RDF);
    CHECK_EQUAL(splats.info.version, sog->version);
    CHECK_EQUAL(splats.info.count, sog->count);
    CHECK_EQUAL(splats.info.sh_degree, sog->sh_degree);
    for (uint32_t i = 0; i < sog->count; i++) {
        test_check_sog_splat(sog, i, &splats, i);
    }
}
