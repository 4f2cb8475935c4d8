/* Real scans against the pictures of an independent renderer. */
#include "picture.h"
#include "support/test.h"

static mote_cloud *load(const char *name) {
    mote_cloud *cloud =
        mote_cloud_load_file(test_context(), test_data_path(name), NULL, &test_error);
    CHECK_OK(cloud);
    return cloud;
}

static void check_scan(const char *file, const char *png, const mote_look *look) {
    const picture expected = picture_from_png(test_data_path(png));
    const mote_camera camera = mote_camera_from_look(look, expected.width, expected.height);
    const double psnr =
        picture_psnr(picture_of_clouds((mote_cloud *[]){load(file)}, 1, &camera, NULL), expected);
    test_note("%s: %.1f dB", file, psnr);
    CHECK(psnr >= 42);
}

TEST(the_cat_matches_its_picture) {
    check_scan("cat.spz", "pictures/cat.png",
               &(mote_look){.eye = {1.2, -2.2, 0.5}, .up = {0, 0, 1}, .fov = 50});
}

TEST(the_water_matches_its_picture) {
    check_scan("water.spz", "pictures/water.png",
               &(mote_look){.eye = {1.4, -2, 0.5}, .up = {0, 0, 1}, .fov = 50});
}
