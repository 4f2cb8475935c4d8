#include "base/builder.h"
#include "format/sog/zip.h"

#include <zlib.h>

enum { VERSION = 20, FIRST_OF_1980 = 1 << 5 | 1 };

/* What a local header and its entry in the directory have in common. */
static void put_description(mote_builder *to, const mote_zip_file *file, uint64_t crc) {
    mote_put_integer(to, VERSION, 2);
    mote_put_integer(to, 0, 6); /* flags, method and time */
    mote_put_integer(to, FIRST_OF_1980, 2);
    mote_put_integer(to, crc, 4);
    mote_put_integer(to, file->content.size, 4);
    mote_put_integer(to, file->content.size, 4);
    mote_put_integer(to, strlen(file->name), 2);
    mote_put_integer(to, 0, 2); /* no extra fields */
}

static void put_records(mote_builder *header, mote_builder *directory, const mote_zip_file *file,
                        uint64_t offset) {
    const uint64_t crc = crc32_z(0, file->content.bytes, file->content.size);
    mote_put_integer(header, MOTE_ZIP_LOCAL, 4);
    put_description(header, file, crc);
    mote_put_text(header, "%s", file->name);

    mote_put_integer(directory, MOTE_ZIP_CENTRAL, 4);
    mote_put_integer(directory, VERSION, 2);
    put_description(directory, file, crc);
    mote_put_integer(directory, 0, 4); /* no comment, and the first disk */
    mote_put_integer(directory, 0, 6); /* no attributes */
    mote_put_integer(directory, offset, 4);
    mote_put_text(directory, "%s", file->name);
}

static void put_end(mote_builder *directory, uint32_t count, uint64_t offset) {
    const size_t size = directory->buffer.size;
    mote_put_integer(directory, MOTE_ZIP_END, 4);
    mote_put_integer(directory, 0, 4); /* one disk */
    mote_put_integer(directory, count, 2);
    mote_put_integer(directory, count, 2);
    mote_put_integer(directory, size, 4);
    mote_put_integer(directory, offset, 4);
    mote_put_integer(directory, 0, 2); /* no comment */
}

bool mote_zip_write(mote_context *context, const mote_zip_file *files, uint32_t count,
                    mote_output *output, mote_error *error) {
    mote_builder header = mote_builder_make(context), directory = mote_builder_make(context);
    uint64_t offset = 0;
    bool written = true;
    for (uint32_t i = 0; written && i < count; i++) {
        const mote_span content = files[i].content;
        put_records(&header, &directory, &files[i], offset);
        offset += (uint64_t)header.buffer.size + content.size;
        written = (offset < UINT32_MAX ||
                   MOTE_FAIL(error, MOTE_LIMIT, "the ZIP archive would be over 4 GiB")) &&
                  mote_builder_flush(&header, output, error) &&
                  output->write(output, content.bytes, content.size, error);
    }
    put_end(&directory, count, offset);
    written = written && mote_builder_flush(&directory, output, error);
    mote_builder_free(&header);
    mote_builder_free(&directory);
    return written;
}
