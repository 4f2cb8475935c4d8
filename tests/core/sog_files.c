#include "sog_files.h"

#include "base/compress.h"
#include "support/test.h"

#include <zlib.h>

typedef struct bit_writer {
    test_bytes out;
    size_t count;
} bit_writer;

static void put_bits(bit_writer *to, uint32_t value, int count) {
    for (int i = 0; i < count; i++, to->count++) {
        if (to->count % 8 == 0) test_put_integer(&to->out, 0, 1);
        to->out.bytes[to->count / 8] |= (uint8_t)((value >> i & 1) << to->count % 8);
    }
}

/* A prefix code in which the first 256 symbols have 8 bits each. */
static void put_literal_code(bit_writer *to) {
    put_bits(to, 0, 1);
    put_bits(to, 12 - 4, 4);
    for (int i = 0; i < 12; i++) {
        put_bits(to, i == 11, 3); /* the length 8 is twelfth, and the only one used */
    }
    put_bits(to, 1 | 3 << 1, 4);
    put_bits(to, 256 - 2, 8);
}

test_bytes test_webp(mote_image image) {
    static const int channels[] = {1, 0, 2, 3};
    bit_writer bits = {0};
    put_bits(&bits, 0x2F, 8);
    put_bits(&bits, image.width - 1, 14);
    put_bits(&bits, image.height - 1, 14);
    put_bits(&bits, 1, 7); /* alpha; no transform, cache or second set of codes */
    for (int code = 0; code < 5; code++) {
        if (image.pixels && code < 4)
            put_literal_code(&bits);
        else
            put_bits(&bits, 1, 4); /* the one symbol 0 */
    }
    for (size_t i = 0; image.pixels && i < 4 * mote_image_area(&image); i++) {
        for (int bit = 7; bit >= 0; bit--) {
            put_bits(&bits, (uint32_t)image.pixels[i / 4][channels[i % 4]] >> bit, 1);
        }
    }
    put_bits(&bits, 0, (int)(16 - bits.count % 16));
    test_bytes file = test_text("RIFF");
    test_put_integer(&file, bits.out.size + 12, 4);
    test_put_text(&file, "WEBPVP8L");
    test_put_integer(&file, bits.out.size, 4);
    test_put(&file, bits.out.bytes, bits.out.size);
    return file;
}

static test_bytes deflated(test_bytes content) {
    mote_buffer packed = {0};
    CHECK_OK(mote_compress(test_context(), MOTE_DEFLATE, MOTE_ANY_REPEATS,
                           (mote_span){content.bytes, content.size}, &packed, &test_error));
    test_bytes copy = {0};
    test_put(&copy, packed.bytes, packed.size);
    mote_buffer_free(test_context(), &packed);
    return copy;
}

/* `sizes` has a digit for each value. */
static void put_fields(test_bytes *out, const char *sizes, const uint64_t *values) {
    for (; *sizes; sizes++) {
        test_put_integer(out, *values++, (size_t)(*sizes - '0'));
    }
}
#define PUT_FIELDS(out, sizes, ...) put_fields(out, sizes, (const uint64_t[]){__VA_ARGS__})

static void put_entry(test_bytes *zip, test_bytes *directory, test_bytes file, const char *folder,
                      int options) {
    const test_bytes packed = options & ZIP_DEFLATED ? deflated(file) : file;
    const uint64_t flags = options & ZIP_DESCRIPTORS ? 8 : 0, known = flags ? 0 : UINT32_MAX;
    const uint64_t method = options & ZIP_DEFLATED ? 8 : 0, wide = options & ZIP_64 ? ~0U : 0;
    const uint64_t crc = crc32_z(0, file.bytes, file.size), offset = zip->size;
    const uint64_t name_size = strlen(folder) + strlen(file.name);

    PUT_FIELDS(zip, "4222444422", 0x04034B50, 20, flags, method, 0, crc & known,
               packed.size & known, file.size & known, name_size, 4);
    test_put_text(zip, "%s%s", folder, file.name);
    PUT_FIELDS(zip, "22", 0xCAFE, 0);
    test_put(zip, packed.bytes, packed.size);
    if (flags) PUT_FIELDS(zip, "4444", 0x08074B50, crc, packed.size, file.size);

    PUT_FIELDS(directory, "42222444422284", 0x02014B50, 20, 20, flags, method, 0, crc,
               packed.size | wide, file.size | wide, name_size, wide ? 33 : 0, 0, 0, offset | wide);
    test_put_text(directory, "%s%s", folder, file.name);
    if (wide)
        PUT_FIELDS(directory, "22122888", 0xCAFE, 1, 0, 1, 24, file.size, packed.size, offset);
}

test_bytes test_zip(const test_bytes *files, size_t count, const char *folder, int options) {
    test_bytes zip = {0}, directory = {0};
    for (size_t i = 0; i < count; i++) {
        put_entry(&zip, &directory, files[i], folder, options);
    }
    const uint64_t offset = zip.size, wide = options & ZIP_64 ? ~0U : 0;
    const char *comment = options & ZIP_COMMENTED ? "PK\5\6 is how the end record starts" : "";
    test_put(&zip, directory.bytes, directory.size);
    if (wide) {
        PUT_FIELDS(&zip, "482288888", 0x06064B50, 44, 45, 45, 0, count, count, directory.size,
                   offset);
        PUT_FIELDS(&zip, "4484", 0x07064B50, 0, offset + directory.size, 1);
    }
    PUT_FIELDS(&zip, "4422442", 0x06054B50, 0, count | wide, count | wide, directory.size | wide,
               offset | wide, strlen(comment));
    test_put_text(&zip, "%s", comment);
    return zip;
}

static void put_group(test_sog *sog, const char *name, const char *mins, const char *maxs) {
    test_put_text(&sog->meta, ",\"%s\":{", name);
    if (sog->version == 1) {
        test_put_text(&sog->meta, "\"mins\":%s,\"maxs\":%s,", mins, maxs);
        return;
    }
    for (int b = 0; b < 256; b++) {
        test_put_text(&sog->meta, "%s%g", b ? "," : "\"codebook\":[", b / 32.0 - 4);
    }
    test_put_text(&sog->meta, "],");
}

static void put_meta(test_sog *sog) {
    test_bytes *meta = &sog->meta;
    if (sog->version == 1)
        test_put_text(meta, "{\"means\":{\"shape\":[%u,3],", sog->count);
    else
        test_put_text(meta, "{\"version\":%d,\"count\":%u,\"means\":{", sog->version, sog->count);
    test_put_text(meta, "\"mins\":[-1,-2,-3],\"maxs\":[2,2,2],\"files\":[\"0.webp\",\"1.webp\"]}");
    put_group(sog, "scales", "[-4,-5,-6]", "[4,4,4]");
    test_put_text(meta, "\"files\":[\"2.webp\"]},\"quats\":{\"files\":[\"3.webp\"]}");
    put_group(sog, "sh0", "[-4,-5,-6,-7]", "[4,4,4,4]");
    test_put_text(meta, "\"files\":[\"4.webp\"]}");
    if (sog->sh_degree > 0) {
        put_group(sog, "shN", "-4", "4");
        if (sog->version > 1) {
            test_put_text(meta, "\"count\":%u,\"bands\":%d,", sog->palette_size, sog->sh_degree);
        }
        test_put_text(meta, "\"files\":[\"5.webp\",\"6.webp\"]}");
    }
    test_put_text(meta, "}");
}

static mote_image random_image(uint32_t width, uint32_t height) {
    const mote_image image = {width, height, test_alloc(width * height * sizeof(mote_pixel))};
    for (size_t i = 0; i < 4 * mote_image_area(&image); i++) {
        image.pixels[i / 4][i % 4] = (uint8_t)test_random();
    }
    return image;
}

test_sog test_random_sog(int version, uint32_t count, int sh_degree) {
    test_sog sog = {version, sh_degree, count, .palette_size = count < 100 ? 50 : 300};
    for (uint32_t i = 0; i < MOTE_SOG_IMAGES; i++) {
        sog.images[i] = i == MOTE_SOG_CENTROIDS
                            ? random_image(64 * (uint32_t)mote_sh_coefficients(sh_degree),
                                           sog.palette_size / 64 + 1)
                            : random_image(3 + i, count / (3 + i) + 1);
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t label = test_random() % sog.palette_size;
        memcpy(sog.images[MOTE_SOG_LABELS].pixels[i], &label, version == 3 ? 3 : 2);
        sog.images[MOTE_SOG_QUATS].pixels[i][3] = (uint8_t)(251 + i % 5);
    }
    put_meta(&sog);
    return sog;
}

static test_bytes named(test_bytes file, const char *folder, const char *name) {
    test_bytes path = {0};
    test_put_text(&path, "%s%s%c", folder, name, 0);
    file.name = (const char *)path.bytes;
    return file;
}

size_t test_sog_files(const test_sog *sog, const char *folder, test_bytes *files) {
    const uint32_t images = sog->sh_degree > 0 ? 7 : 5;
    files[0] = named(sog->meta, folder, "meta.json");
    for (uint32_t i = 0; i < images; i++) {
        char name[] = "0.webp";
        name[0] = (char)('0' + i);
        files[1 + i] = named(test_webp(sog->images[i]), folder, name);
    }
    return 1 + images;
}

test_bytes test_sog_loose(const test_sog *sog) {
    test_bytes *files = test_alloc((1 + MOTE_SOG_IMAGES) * sizeof *files);
    const size_t count = test_sog_files(sog, "", files);
    files->beside_count = count - 1;
    files->beside = files + 1;
    return *files;
}

test_bytes test_sog_bundle(const test_sog *sog, const char *folder, int options) {
    test_bytes files[1 + MOTE_SOG_IMAGES];
    return test_zip(files, test_sog_files(sog, "", files), folder, options);
}
