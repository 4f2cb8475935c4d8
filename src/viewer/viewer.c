#include "viewer/viewer.h"

#include "base/error.h"
#include "viewer/orbit.h"
#include "viewer/part.h"

#include <string.h>

enum { MAX_NOTICES = 16, STREAM_BACKLOG_BYTES = 16 << 20 };

struct mote_viewer {
    mote_context *context;
    mote_viewer_desc settings;
    mote_painter painter;
    bool is_smothered; /* by splats that each cover the scene */
    mote_look look;
    double scene_radius;
    uint32_t splats;
    int drawn_width, drawn_height;

    mote_part *parts;     /* of the scene that is loading; they load one after another */
    mote_part *abandoned; /* cancelled parts, until their jobs have ended */
    bool accepts_parts;
    uint32_t last_id;

    mote_notice notices[MAX_NOTICES];
    size_t notice_count;
};

static void post(mote_viewer *viewer, const mote_error *news) {
    const bool is_error = news->status != MOTE_OK;
    if (viewer->notice_count == MAX_NOTICES) {
        if (!is_error) return;
        viewer->notice_count--;
    }
    mote_notice *notice = &viewer->notices[viewer->notice_count++];
    notice->is_error = is_error;
    memcpy(notice->message, news->message, sizeof notice->message);
}

bool mote_viewer_next_notice(mote_viewer *viewer, mote_notice *notice) {
    if (viewer->notice_count == 0) return false;
    *notice = viewer->notices[0];
    memmove(viewer->notices, viewer->notices + 1, --viewer->notice_count * sizeof *notice);
    return true;
}

static void abandon_parts(mote_viewer *viewer) {
    while (viewer->parts) {
        mote_part *part = viewer->parts;
        viewer->parts = part->next;
        mote_part_cancel(part);
        part->next = viewer->abandoned;
        viewer->abandoned = part;
    }
    viewer->accepts_parts = false;
}

static void sweep_abandoned(mote_viewer *viewer, bool wait) {
    for (mote_part **link = &viewer->abandoned; *link;) {
        mote_part *part = *link;
        if (!wait && mote_job_is_busy(&part->job)) {
            link = &part->next;
            continue;
        }
        *link = part->next;
        mote_part_destroy(part);
    }
}

mote_viewer *mote_viewer_create(mote_context *context, const mote_viewer_desc *desc,
                                mote_error *error) {
    mote_viewer *viewer = MOTE_NEW(context, mote_viewer, error);
    if (!viewer) return NULL;
    viewer->context = context;
    if (desc) viewer->settings = *desc;
    viewer->look = mote_frame_clouds(NULL, 0, &viewer->settings.camera, 1);
    viewer->scene_radius = 1;
    if (mote_painter_open(&viewer->painter, context, &viewer->settings.style, error)) return viewer;
    mote_painter_close(&viewer->painter);
    mote_free(context, viewer);
    return NULL;
}

void mote_viewer_destroy(mote_viewer *viewer) {
    if (!viewer) return;
    abandon_parts(viewer);
    sweep_abandoned(viewer, true);
    mote_painter_close(&viewer->painter);
    mote_free(viewer->context, viewer);
}

void mote_viewer_begin_scene(mote_viewer *viewer) {
    abandon_parts(viewer);
    viewer->accepts_parts = true;
}

static uint32_t add_part(mote_viewer *viewer, mote_part_kind kind, const char *name,
                         uint64_t size) {
    if (!viewer->accepts_parts) return 0;
    mote_part **link = &viewer->parts;
    while (*link) {
        link = &(*link)->next;
    }
    mote_error error;
    *link = mote_part_create(viewer->context, kind, name, size, &error);
    if (*link) return (*link)->id = ++viewer->last_id;
    post(viewer, &error);
    abandon_parts(viewer);
    return 0;
}

void mote_viewer_add_valley(mote_viewer *viewer) {
    add_part(viewer, MOTE_PART_VALLEY, "the valley", 0);
}

void mote_viewer_add_file(mote_viewer *viewer, const char *path) {
    add_part(viewer, MOTE_PART_FILE, path, 0);
}

uint32_t mote_viewer_add_stream(mote_viewer *viewer, const char *name, uint64_t size) {
    return add_part(viewer, MOTE_PART_STREAM, name, size);
}

/* Works on the first part that has not loaded. True if there is none. */
static bool advance_parts(mote_viewer *viewer) {
    for (mote_part *part = viewer->parts; part; part = part->next) {
        if (!mote_part_advance(part)) return false;
        if (part->cloud) continue;
        post(viewer, &part->failure);
        abandon_parts(viewer);
        return false;
    }
    return true;
}

static mote_part *find_stream(const mote_viewer *viewer, uint32_t id) {
    mote_part *part = viewer->parts;
    while (part && part->id != id) {
        part = part->next;
    }
    return part;
}

mote_stream_state mote_viewer_stream_state(mote_viewer *viewer, uint32_t stream) {
    advance_parts(viewer);
    const mote_part *part = find_stream(viewer, stream);
    if (!part || part->is_loaded) return MOTE_STREAM_CLOSED;
    return part->arriving.size < STREAM_BACKLOG_BYTES ? MOTE_STREAM_OPEN : MOTE_STREAM_FULL;
}

void mote_viewer_stream_push(mote_viewer *viewer, uint32_t stream, const void *bytes, size_t size) {
    mote_part *part = find_stream(viewer, stream);
    if (part) mote_part_push(part, bytes, size);
    advance_parts(viewer);
}

void mote_viewer_stream_end(mote_viewer *viewer, uint32_t stream) {
    mote_part *part = find_stream(viewer, stream);
    if (part) part->ended = true;
    advance_parts(viewer);
}

const char *mote_viewer_wanted_path(mote_viewer *viewer, uint32_t stream) {
    mote_part *part = find_stream(viewer, stream);
    return part ? mote_errand_path(&part->errand) : NULL;
}

void mote_viewer_wanted_push(mote_viewer *viewer, uint32_t stream, const void *bytes, size_t size) {
    if (!mote_viewer_wanted_path(viewer, stream)) return;
    mote_errand_push(&find_stream(viewer, stream)->errand, bytes, size);
}

void mote_viewer_wanted_end(mote_viewer *viewer, uint32_t stream, const char *failure) {
    if (!mote_viewer_wanted_path(viewer, stream)) return;
    mote_errand_end(&find_stream(viewer, stream)->errand, failure);
}

static void look_at(mote_viewer *viewer, mote_cloud *const *clouds, size_t count, double aspect) {
    mote_look_choice *choice = &viewer->settings.camera;
    viewer->look = mote_frame_clouds(clouds, count, choice, aspect);
    viewer->scene_radius = mote_bulk_of_clouds(clouds, count).radius;
    /* The chosen place was in this scene; the next one is framed afresh. */
    choice->has_eye = choice->has_target = false;
}

static void show_parts(mote_viewer *viewer, const mote_part *first, double aspect) {
    size_t count = 0;
    for (const mote_part *part = first; part; part = part->next) {
        count++;
    }
    mote_error error;
    mote_cloud **clouds = mote_alloc(viewer->context, count, sizeof(mote_cloud *), &error);
    uint32_t splats = 0;
    count = 0;
    for (const mote_part *part = first; clouds && part; part = part->next) {
        clouds[count++] = part->cloud;
        splats += mote_cloud_info(part->cloud)->count;
        for (int i = 0; i < part->warning_count; i++) {
            post(viewer, &part->warnings[i]);
        }
    }
    if (clouds && mote_renderer_set_clouds(viewer->painter.renderer, clouds, count, &error)) {
        viewer->splats = splats;
        viewer->is_smothered = mote_clouds_smother_view(clouds, count);
        if (viewer->is_smothered) {
            post(viewer,
                 &(mote_error){MOTE_OK,
                               "the splats each cover the scene, so they are drawn smaller"});
        }
        mote_look_choice *choice = &viewer->settings.camera;
        if (first->kind == MOTE_PART_VALLEY) *choice = mote_choose_for_valley(choice);
        look_at(viewer, clouds, count, aspect);
    } else {
        mote_error_blame(&error, first->name);
        post(viewer, &error);
    }
    mote_free(viewer->context, clouds);
    abandon_parts(viewer);
}

static float loading_progress(const mote_viewer *viewer) {
    float thousandths = 0, parts = 0;
    for (const mote_part *part = viewer->parts; part; part = part->next) {
        thousandths += (float)atomic_load(&part->progress);
        parts++;
    }
    return parts > 0 ? thousandths / parts / 1000 : 1;
}

/* Such a scene is a mistake, and in full it would hold a GPU for seconds a frame. */
static void limit_overdraw(mote_viewer *viewer, int width, int height) {
    enum { LAYERS = 20 };
    const double chosen =
        mote_settings_get(&viewer->settings.style.settings, MOTE_MAX_PIXEL_RADIUS);
    const double radius = sqrt((double)LAYERS * width * height / (4.0 * viewer->splats + 1));
    const bool limits = viewer->is_smothered && isnan(chosen);
    mote_renderer_set(viewer->painter.renderer, MOTE_MAX_PIXEL_RADIUS,
                      limits ? fmax(radius, 1) : chosen, NULL);
}

mote_viewer_state mote_viewer_update(mote_viewer *viewer, int width, int height, bool force) {
    width = MOTE_MAX(width, 1);
    height = MOTE_MAX(height, 1);
    const mote_part *first = viewer->parts;
    if (first && advance_parts(viewer)) show_parts(viewer, first, (double)width / height);
    sweep_abandoned(viewer, false);

    limit_overdraw(viewer, width, height);
    const mote_camera camera = mote_camera_from_look(&viewer->look, width, height);
    mote_frame frame = {.settled = true};
    mote_error error;
    if (!mote_renderer_prepare(viewer->painter.renderer, &camera, &frame, &error))
        post(viewer, &error);
    const bool resized = width != viewer->drawn_width || height != viewer->drawn_height;
    const bool draws = force || resized || frame.changed;
    if (draws) {
        if (!mote_painter_paint(&viewer->painter, width, height, &error)) {
            post(viewer, &error);
            viewer->painter.style.hdr = false;
        }
        viewer->drawn_width = width;
        viewer->drawn_height = height;
    }
    return (mote_viewer_state){
        .drew = draws,
        .busy = viewer->parts || viewer->abandoned || !frame.settled,
        .loading = viewer->parts != NULL,
        .progress = loading_progress(viewer),
        .splats = viewer->splats,
    };
}

void mote_viewer_orbit(mote_viewer *viewer, double dx, double dy) {
    mote_look_orbit(&viewer->look, dx, dy);
}

void mote_viewer_pan(mote_viewer *viewer, double dx, double dy) {
    mote_look_pan(&viewer->look, dx, dy);
}

void mote_viewer_zoom(mote_viewer *viewer, double factor) {
    mote_look_zoom(&viewer->look, factor, viewer->scene_radius);
}

mote_look mote_viewer_look(const mote_viewer *viewer) {
    return viewer->look;
}
