/* Which ways of holding splats the renderer takes. */
#include "picture.h"
#include "support/tables.h"
#include "support/test.h"

static bool is_taken(mote_table *table, mote_table *palette) {
    mote_cloud *cloud = mote_cloud_create(table, palette, &test_error);
    mote_renderer *renderer = mote_renderer_create(test_context(), NULL, &test_error);
    CHECK_OK(cloud && renderer);
    const bool taken = mote_renderer_set_clouds(renderer, &cloud, 1, &test_error);
    mote_renderer_destroy(renderer);
    mote_cloud_release(cloud);
    mote_table_destroy(palette);
    mote_table_destroy(table);
    return taken;
}

TEST(a_cloud_that_cannot_be_drawn_is_refused_with_the_reason) {
    CHECK_FAILS(is_taken(test_splat_table(1, MOTE_LAYOUT_COV, MOTE_SH_EXT, 0), NULL),
                MOTE_UNSUPPORTED, "cov layout");
    CHECK_FAILS(is_taken(test_splat_table(1, MOTE_LAYOUT_PACKED, MOTE_SH_EXT, 0), NULL),
                MOTE_UNSUPPORTED, "packed layout");
    CHECK_FAILS(is_taken(test_splat_table(1, MOTE_LAYOUT_EXT, MOTE_SH_PACKED, 1), NULL),
                MOTE_UNSUPPORTED, "packed SH");
    mote_table *table = test_splat_table(1, MOTE_LAYOUT_EXT, MOTE_SH_EXT, 0);
    CHECK_FAILS(is_taken(table, test_add_palette(table, (mote_sh_bundle){.degree = 1}, 2)),
                MOTE_UNSUPPORTED, "palette");
    const mote_channel node = {"node", MOTE_UINT32, 2};
    table = test_splat_table(1, MOTE_LAYOUT_EXT, MOTE_SH_EXT, 0);
    CHECK_OK(
        mote_table_add(table, &(mote_bundle){"lodTree", &node, 1, NULL, 0, false}, &test_error));
    CHECK_FAILS(is_taken(table, NULL), MOTE_UNSUPPORTED, "tree");
}

TEST(a_cloud_made_from_a_table_is_drawn) {
    const mote_splat red = {.scale = {0.5F, 0.5F, 0.5F}, .color = {1, 0, 0}, .opacity = 0.5F};
    mote_table *table = test_splat_table(1, MOTE_LAYOUT_EXT, MOTE_SH_EXT, 0);
    CHECK_OK(mote_table_set_splats(table, NULL, 0, 1, &red, &test_error));
    mote_cloud *cloud = mote_cloud_create(table, NULL, &test_error);
    mote_table_destroy(table);
    const mote_camera camera = camera_at(0, 0, 3, 65, 65);
    const uint8_t *middle = picture_middle(picture_of_clouds(&cloud, 1, &camera, NULL));
    CHECK_NEAR(middle[0], 127.5, 1.5);
    CHECK_EQUAL(middle[1], 0);
}
