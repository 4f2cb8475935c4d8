/* However a cloud stores its splats and their SH, it gives the same picture. */
#include "base/memory.h"
#include "picture.h"
#include "reference.h"
#include "support/test.h"

enum { COUNT = 800, ENTRIES = 16, DEGREE = 2 };

static mote_cloud *cloud_of(mote_table *table, mote_table *palette) {
    CHECK_OK(table);
    mote_cloud *cloud = mote_cloud_create(table, palette, &test_error);
    mote_table_destroy(table);
    mote_table_destroy(palette);
    CHECK_OK(cloud);
    return cloud;
}

static mote_table *table_of(const model *scene, mote_layout layout) {
    mote_cloud *cloud = model_to_cloud(scene);
    const mote_splat_bundle to = {.layout = layout};
    mote_table *table = mote_table_with_layout(mote_cloud_table(cloud), NULL, &to, &test_error);
    mote_cloud_release(cloud);
    return table;
}

TEST(clouds_stored_in_every_layout_draw_alike) {
    const model scene = model_at_random(COUNT, 0);
    const mote_camera camera = camera_at(1, 1, 3, 64, 64);
    const picture expected = reference_picture(&scene, &camera);
    for (mote_layout layout = MOTE_LAYOUT_EXT; layout <= MOTE_LAYOUT_PACKED; layout++) {
        mote_cloud *cloud = cloud_of(table_of(&scene, layout), NULL);
        const double psnr = picture_psnr(picture_of_clouds(&cloud, 1, &camera, NULL), expected);
        test_note("layout %d: %.1f dB", (int)layout, psnr);
        CHECK(psnr > (layout == MOTE_LAYOUT_PACKED ? 40 : 45));
    }
}

/* Gives the splats the SH of the first few, in turn, and stores that as a palette. */
static mote_cloud *cloud_with_palette(model part, mote_sh_codec codec, uint32_t stride) {
    static const mote_channel label = {"label", MOTE_UINT16, 1};
    const mote_sh_bundle bundle = {NULL, codec, DEGREE, stride};
    mote_table *palette = mote_palette_create(test_context(), &bundle, ENTRIES, &test_error);
    part.sh_degree = 0;
    mote_table *table = table_of(&part, MOTE_LAYOUT_EXT);
    const mote_bundle labelled = {.name = "shLabel", .channels = &label, .channel_count = 1};
    CHECK_OK(palette && table && mote_table_add(table, &labelled, &test_error));
    uint16_t *labels = mote_table_write(table, "shLabel", "label", NULL);
    for (uint32_t i = 0; i < part.count; i++) {
        labels[i] = i % ENTRIES;
        float values[3 * DEGREE * (DEGREE + 2)];
        for (size_t v = 0; v < MOTE_COUNT_OF(values); v++) {
            double *own = &part.splats[i].sh[v / 3][v % 3];
            *own = i < ENTRIES ? 3 * *own : part.splats[labels[i]].sh[v / 3][v % 3];
            values[v] = (float)*own;
        }
        CHECK_OK(mote_table_set_sh(palette, NULL, labels[i], 1, values, &test_error));
    }
    return cloud_of(table, palette);
}

TEST(clouds_stored_with_palettes_of_both_codecs_and_with_their_own_sh_draw_together) {
    model scene = model_at_random(4 * COUNT / 2, DEGREE);
    model parts[4];
    for (size_t i = 0; i < 4; i++) {
        parts[i] = (model){scene.splats + i * COUNT / 2, COUNT / 2, DEGREE, false};
    }
    mote_cloud *clouds[] = {cloud_with_palette(parts[0], MOTE_SH_EXT, 3), model_to_cloud(&parts[1]),
                            cloud_with_palette(parts[2], MOTE_SH_PACKED, 2),
                            cloud_with_palette(parts[3], MOTE_SH_EXT, 5)};
    const mote_camera camera = camera_at(2, 1, -2, 64, 64);
    const picture image = picture_of_clouds(clouds, 4, &camera, NULL);
    CHECK(picture_psnr(image, reference_picture(&scene, &camera)) > 44);
    scene.sh_degree = 0;
    CHECK(picture_psnr(image, reference_picture(&scene, &camera)) < 32);
}
