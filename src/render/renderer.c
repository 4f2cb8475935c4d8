#include "base/error.h"
#include "base/memory.h"
#include "render/camera.h"
#include "render/draw.h"
#include "render/project.h"

enum { DEFAULT_SORT_BITS = 24, DEFAULT_UPLOAD_BUDGET = 16 << 20 };

typedef struct scene {
    mote_collection collection;
    mote_order order;
    struct scene *older; /* replaced scenes, each kept until its sort has ended */
} scene;

struct mote_renderer {
    mote_context *context;
    mote_renderer_desc settings;
    mote_projector projector;
    mote_drawer drawer;
    scene *scene;
    mote_camera camera; /* that the scene is projected for; all zeros if there is none */
    bool changed;       /* since the last draw */
};

static void destroy_scene(mote_context *context, scene *gone) {
    mote_order_destroy(&gone->order);
    mote_collection_destroy(&gone->collection);
    mote_free(context, gone);
}

static void sweep_scenes(mote_context *context, scene **link, bool wait) {
    while (*link) {
        scene *old = *link;
        if (!wait && mote_job_is_busy(&old->order.job)) {
            link = &old->older;
            continue;
        }
        *link = old->older;
        destroy_scene(context, old);
    }
}

static bool resolve_settings(mote_renderer_desc *settings, mote_error *error) {
    if (settings->sort_bits == 0) settings->sort_bits = DEFAULT_SORT_BITS;
    if (settings->upload_budget == 0) settings->upload_budget = DEFAULT_UPLOAD_BUDGET;
    if (settings->sort != MOTE_SORT_DISTANCE && settings->sort != MOTE_SORT_DEPTH) {
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "unknown sort metric %d",
                         (int)settings->sort);
    }
    if (settings->sort_bits == 16 || settings->sort_bits == 24 || settings->sort_bits == 32)
        return true;
    return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "sort_bits must be 16, 24 or 32, not %d",
                     settings->sort_bits);
}

mote_renderer *mote_renderer_create(mote_context *context, const mote_renderer_desc *desc,
                                    mote_error *error) {
    mote_renderer_desc settings = desc ? *desc : (mote_renderer_desc){0};
    if (!resolve_settings(&settings, error)) return NULL;
    mote_renderer *renderer = MOTE_NEW(context, mote_renderer, error);
    if (!renderer) return NULL;
    renderer->context = context;
    renderer->settings = settings;

    mote_gl_state state;
    mote_gl_borrow(&state);
    renderer->projector = mote_projector_create();
    const bool made = mote_drawer_create(&renderer->drawer, context, error);
    mote_gl_give_back(&state);
    if (made) return renderer;
    mote_renderer_destroy(renderer);
    return NULL;
}

void mote_renderer_destroy(mote_renderer *renderer) {
    if (!renderer) return;
    sweep_scenes(renderer->context, &renderer->scene, true);
    mote_drawer_destroy(&renderer->drawer);
    mote_projector_destroy(&renderer->projector);
    mote_free(renderer->context, renderer);
}

bool mote_renderer_set_clouds(mote_renderer *renderer, mote_cloud *const *clouds, size_t count,
                              mote_error *error) {
    scene *next = MOTE_NEW(renderer->context, scene, error);
    if (!next) return false;
    mote_gl_state state;
    mote_gl_borrow(&state);
    mote_gl_clear_errors();
    const bool made =
        mote_collection_create(&next->collection, renderer->context, clouds, count, error) &&
        mote_order_create(&next->order, &next->collection, renderer->settings.sort_bits, error) &&
        mote_gl_check("hold the splats", error) &&
        mote_projector_compile(&renderer->projector, &next->collection, error);
    mote_gl_give_back(&state);
    if (!made) {
        destroy_scene(renderer->context, next);
        return false;
    }
    next->older = renderer->scene;
    renderer->scene = next;
    renderer->camera = (mote_camera){0};
    renderer->changed = true;
    sweep_scenes(renderer->context, &next->older, false);
    return true;
}

static mote_key_recipe recipe_for(const mote_renderer_desc *settings, const mote_camera *camera) {
    double eye[3], forward[3];
    mote_vec3_store(eye, mote_camera_eye(camera));
    mote_vec3_store(forward, mote_camera_forward(camera));
    return mote_key_recipe_make(eye, settings->sort == MOTE_SORT_DEPTH ? forward : NULL,
                                settings->sort_bits);
}

static mote_frame advance(mote_renderer *renderer, const mote_camera *camera, size_t budget) {
    mote_collection *collection = &renderer->scene->collection;
    mote_order *order = &renderer->scene->order;
    const mote_key_recipe recipe = recipe_for(&renderer->settings, camera);
    const uint32_t version = order->version;
    const bool splats_wait = collection->waiting > 0;

    mote_gl_state state;
    mote_gl_borrow(&state);
    /* Each is sure of half the budget, so that a moving camera cannot starve the splats. */
    size_t spent = mote_order_update(order, &recipe, splats_wait ? budget / 2 : budget);
    if (splats_wait) spent += mote_collection_upload(collection, budget - MOTE_MIN(spent, budget));
    if (splats_wait || !mote_camera_equal(camera, &renderer->camera)) {
        mote_project(&renderer->projector, collection, camera);
        renderer->camera = *camera;
        renderer->changed |= order->shown_count > 0;
    }
    mote_gl_give_back(&state);

    renderer->changed |= order->version != version;
    return (mote_frame){
        .changed = renderer->changed,
        .settled = collection->waiting == 0 && !order->in_flight,
        .ordered = order->shown_count,
        .uploaded_bytes = spent,
    };
}

bool mote_renderer_prepare(mote_renderer *renderer, const mote_camera *camera, mote_frame *frame,
                           mote_error *error) {
    if (!mote_camera_check(camera, error)) return false;
    mote_frame result = {.settled = true};
    if (renderer->scene) {
        sweep_scenes(renderer->context, &renderer->scene->older, false);
        result = advance(renderer, camera, renderer->settings.upload_budget);
    }
    if (frame) *frame = result;
    return true;
}

bool mote_renderer_settle(mote_renderer *renderer, const mote_camera *camera, mote_error *error) {
    if (!mote_camera_check(camera, error)) return false;
    if (!renderer->scene) return true;
    sweep_scenes(renderer->context, &renderer->scene->older, true);
    while (!advance(renderer, camera, SIZE_MAX).settled) {
        mote_job_wait(renderer->context, &renderer->scene->order.job);
    }
    return true;
}

void mote_renderer_draw(mote_renderer *renderer) {
    renderer->changed = false;
    if (!renderer->scene || renderer->scene->order.shown_count == 0) return;
    mote_gl_state state;
    mote_gl_borrow(&state);
    mote_draw(&renderer->drawer, &renderer->scene->order, &renderer->camera);
    mote_gl_give_back(&state);
}
