/* The converter: inputs -> merger -> relay -> edits -> decimation -> tree -> writer. */
#include "base/error.h"
#include "base/memory.h"
#include "format/file.h"
#include "format/reader.h"
#include "format/writer.h"
#include "lod/build.h"
#include "splat/merge.h"
#include "splat/probe.h"

#include <mote/convert.h>

typedef struct conversion {
    mote_context *context;
    const mote_convert_desc *desc;
    size_t current;      /* the input being read */
    const char *culprit; /* the input that failed, if one did */
    mote_merger merger;
} conversion;

static void pass_warning(void *user, const char *message) {
    const mote_write_desc *write = &((conversion *)user)->desc->write;
    if (write->warn) write->warn(write->user, message);
}

static bool pass_progress(void *user, float fraction) {
    const conversion *self = user;
    const mote_convert_desc *desc = self->desc;
    const float overall = ((float)self->current + fraction) / (float)desc->input_count;
    return !desc->progress || desc->progress(desc->write.user, overall);
}

static bool pass_fetch(void *user, const mote_request *request, mote_output *output,
                       mote_error *error) {
    const conversion *self = user;
    const mote_input *input = &self->desc->inputs[self->current];
    return input->fetch(input->user ? input->user : self->desc->write.user, request, output, error);
}

static bool read_input(conversion *self, mote_load_desc desc, mote_sink *sink, mote_error *error) {
    const mote_input *input = &self->desc->inputs[self->current];
    desc.name = input->name ? input->name : input->path ? input->path : "input";
    desc.fetch = input->fetch ? pass_fetch : NULL;
    desc.user = self;
    const bool done = input->path ? mote_read_file(self->context, input->path, &desc, sink, error)
                                  : mote_read_memory(self->context, input->bytes, input->size,
                                                     &desc, sink, error);
    self->culprit = done || self->merger.next_failed ? NULL : desc.name;
    return done;
}

MOTE_PRINTF(2) static void warn(const conversion *self, const char *format, ...) {
    const mote_write_desc *write = &self->desc->write;
    va_list arguments;
    va_start(arguments, format);
    mote_warn(write->warn, write->user, NULL, format, arguments);
    va_end(arguments);
}

static bool survey_inputs(conversion *self, mote_error *error) {
    mote_merger *merger = &self->merger;
    for (self->current = 0; self->current < self->desc->input_count; self->current++) {
        mote_probe asking = mote_probe_make();
        read_input(self, (mote_load_desc){0}, &asking.sink, error);
        if (!asking.has_answer || !mote_merger_survey(merger, &asking.info, error)) return false;
    }
    for (size_t i = 0; i < self->desc->edit_count; i++) {
        const mote_edit *edit = &self->desc->edits[i];
        if (edit->kind != MOTE_EDIT_AXES) continue;
        merger->aligns_axes = edit->axes.from == MOTE_AXES_UNKNOWN;
        merger->mixed_axes = false;
        break;
    }
    if (merger->mixed_axes) {
        warn(self, "the inputs have different axes; a change of axes would line them up");
    }
    if (merger->mixed_antialiasing) {
        warn(self, "only some inputs were trained antialiased; the first one decides for all");
    }
    return true;
}

static bool read_inputs(conversion *self, mote_error *error) {
    const mote_convert_desc *desc = self->desc;
    if (desc->input_count > 1 && !survey_inputs(self, error)) return false;
    const mote_load_desc callbacks = {.warn = pass_warning, .progress = pass_progress};
    for (self->current = 0; self->current < desc->input_count; self->current++) {
        if (!read_input(self, callbacks, &self->merger.sink, error)) return false;
    }
    return mote_merger_finish(&self->merger, error);
}

enum { RELAY, DECIMATION, TREE, FIRST_EDIT };

static bool put_before(mote_sink **next, mote_stage *stage) {
    if (stage) *next = &stage->sink;
    return stage;
}

static bool build_stages(const conversion *self, mote_stage **stages, mote_sink *next,
                         mote_error *error) {
    mote_context *context = self->context;
    const mote_convert_desc *desc = self->desc;
    const mote_proceed always = {0};
    if (desc->lod && !next->keeps_tree) {
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "only RAD, RDX and SPZ can hold a tree");
    }
    bool built = !desc->lod ||
                 put_before(&next, stages[TREE] = mote_lod_stage(context, 0, always, next, error));
    if (built && desc->decimate) {
        built = put_before(&next, stages[DECIMATION] =
                                      mote_lod_stage(context, desc->decimate, always, next, error));
    }
    for (size_t i = desc->edit_count; built && i-- > 0;) {
        built = put_before(&next, stages[FIRST_EDIT + i] =
                                      mote_edit_stage(context, &desc->edits[i], next, error));
    }
    return built && (stages[RELAY] = mote_relay_stage(context, next, error));
}

static bool run_stages(conversion *self, mote_sink *writer, mote_error *error) {
    const size_t count = FIRST_EDIT + self->desc->edit_count;
    mote_stage **stages = mote_alloc_zeroed(self->context, count, sizeof(mote_stage *), error);
    bool done = stages && build_stages(self, stages, writer, error);
    if (done) {
        mote_merger_init(&self->merger, &stages[RELAY]->sink, self->desc->input_count);
        done = read_inputs(self, error);
    }
    for (size_t i = 0; stages && i < count; i++) {
        mote_stage_destroy(stages[i]);
    }
    mote_free(self->context, stages);
    return done;
}

bool mote_convert(mote_context *context, const mote_convert_desc *desc, mote_output *output,
                  uint32_t *written, mote_error *error) {
    if (desc->input_count == 0) return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "there is no input");
    conversion self = {.context = context, .desc = desc};
    mote_error failure;
    mote_sink *writer = mote_writer_create(context, &desc->write, output, &failure);
    const bool done = writer && run_stages(&self, writer, &failure);
    if (done && written) *written = mote_writer_count(writer);
    mote_writer_destroy(writer);
    if (done) return true;
    const char *output_name = desc->write.name ? desc->write.name : "output";
    mote_error_blame(&failure, self.culprit ? self.culprit : output_name);
    if (error) *error = failure;
    return false;
}
