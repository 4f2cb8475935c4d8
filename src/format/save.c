/* The public way to write a cloud. */
#include "base/error.h"
#include "format/writer.h"
#include "splat/cloud.h"

bool mote_cloud_write(const mote_cloud *cloud, const mote_write_desc *desc, mote_output *output,
                      mote_error *error) {
    mote_error failure;
    mote_sink *writer = mote_writer_create(cloud->context, desc, output, &failure);
    const bool written = writer && mote_cloud_emit(cloud, writer, &failure);
    mote_writer_destroy(writer);
    if (written) return true;
    mote_error_blame(&failure, desc->name ? desc->name : "output");
    if (error) *error = failure;
    return false;
}
