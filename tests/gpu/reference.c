#include "reference.h"

#include "support/legendre.h"
#include "support/test.h"

#include <stdlib.h>

typedef struct seen_splat {
    double distance;
    double center[2], covariance[2][2]; /* in pixels, with y up */
    double color[3], opacity;
} seen_splat;

static void transform(const double matrix[16], const double v[4], double out[4]) {
    for (int row = 0; row < 4; row++) {
        out[row] = 0;
        for (int column = 0; column < 4; column++) {
            out[row] += matrix[4 * column + row] * v[column];
        }
    }
}

static void axis_of(const model_splat *splat, int axis, double out[4]) {
    const double x = splat->rotation[0], y = splat->rotation[1], z = splat->rotation[2];
    const double w = splat->rotation[3], norm = x * x + y * y + z * z + w * w;
    const double s = norm > 0 ? 2 / norm : 0;
    const double columns[3][3] = {
        {1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
        {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
        {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}};
    for (int i = 0; i < 3; i++) {
        out[i] = columns[axis][i] * splat->scale[axis];
    }
    out[3] = 0;
}

static double determinant(const seen_splat *seen) {
    return seen->covariance[0][0] * seen->covariance[1][1] - pow(seen->covariance[0][1], 2);
}

static void shade(const model_splat *splat, int degree, const mote_camera *camera,
                  const double in_view[4], seen_splat *seen) {
    double direction[3] = {0};
    for (int i = 0; i < 9; i++) {
        direction[i / 3] += camera->view[i / 3 * 4 + i % 3] * in_view[i % 3] / seen->distance;
    }
    for (int channel = 0; channel < 3; channel++) {
        double sum = splat->color[channel];
        for (int k = 0; k < mote_sh_coefficients(degree); k++) {
            sum += splat->sh[k][channel] * legendre_harmonic(k, direction);
        }
        seen->color[channel] = fmax(sum, 0);
    }
}

static seen_splat see(const model *scene, const model_splat *splat, const mote_camera *camera) {
    const double half[2] = {camera->width / 2.0, camera->height / 2.0};
    double in_view[4], clip[4];
    transform(camera->view, (double[]){splat->center[0], splat->center[1], splat->center[2], 1},
              in_view);
    transform(camera->projection, in_view, clip);
    seen_splat seen = {.distance = hypot(hypot(in_view[0], in_view[1]), in_view[2])};
    if (fmax(fabs(clip[0]), fabs(clip[1])) > 1.4 * clip[3] || fabs(clip[2]) > clip[3]) return seen;

    for (int axis = 0; axis < 3; axis++) {
        double in_world[4], turned[4], step[4], pixels[2];
        axis_of(splat, axis, in_world);
        transform(camera->view, in_world, turned);
        transform(camera->projection, turned, step);
        for (int i = 0; i < 2; i++) {
            pixels[i] = half[i] * (step[i] * clip[3] - clip[i] * step[3]) / (clip[3] * clip[3]);
        }
        for (int i = 0; i < 4; i++) {
            seen.covariance[i / 2][i % 2] += pixels[i / 2] * pixels[i % 2];
        }
    }
    const double sharp = determinant(&seen);
    for (int i = 0; i < 2; i++) {
        seen.center[i] = half[i] * (clip[i] / clip[3] + 1);
        seen.covariance[i][i] += 0.3;
    }
    seen.opacity = splat->opacity * (scene->antialiased ? sqrt(sharp / determinant(&seen)) : 1);
    shade(splat, scene->sh_degree, camera, in_view, &seen);
    return seen;
}

static int far_first(const void *a, const void *b) {
    const double first = ((const seen_splat *)a)->distance;
    const double second = ((const seen_splat *)b)->distance;
    return (first < second) - (first > second);
}

static void blend(const seen_splat *seen, double x, double y, double pixel[4]) {
    const double dx = x - seen->center[0], dy = y - seen->center[1];
    const double squared = (seen->covariance[1][1] * dx * dx + seen->covariance[0][0] * dy * dy -
                            2 * seen->covariance[0][1] * dx * dy) /
                           determinant(seen);
    if (!(squared <= 8)) return;
    const double alpha = seen->opacity * exp(-squared / 2);
    if (alpha < 1 / 255.0) return;
    for (int i = 0; i < 4; i++) {
        pixel[i] = (i < 3 ? seen->color[i] : 1) * alpha + pixel[i] * (1 - alpha);
    }
}

picture reference_picture(const model *scene, const mote_camera *camera) {
    seen_splat *seen = test_alloc(scene->count * sizeof *seen);
    for (uint32_t i = 0; i < scene->count; i++) {
        seen[i] = see(scene, &scene->splats[i], camera);
    }
    qsort(seen, scene->count, sizeof *seen, far_first);
    const picture image = picture_blank(camera->width, camera->height);
    uint8_t *out = image.pixels;
    for (int y = camera->height - 1; y >= 0; y--) {
        for (int x = 0; x < camera->width; x++) {
            double pixel[4] = {0};
            for (uint32_t i = 0; i < scene->count; i++) {
                blend(&seen[i], x + 0.5, y + 0.5, pixel);
            }
            for (int i = 0; i < 4; i++) {
                *out++ = (uint8_t)lround(255 * fmin(pixel[i], 1));
            }
        }
    }
    return image;
}
