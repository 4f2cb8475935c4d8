#include "render/shader.h"

#include <mote/modifiers.h>

#include <string.h>

enum { MOST_INPUTS = 6 };

typedef struct recipe {
    const char *name;
    mote_space space;
    struct {
        const char *name, *type;
        double start[3];
    } inputs[MOST_INPUTS];
    const char *code; /* for the covariance form, which no splat is diagonalised for */
} recipe;

/* `depth` is how far the centre lies inside the shape. */
#define CROP(depth)                                                                                \
    "float depth = (invert ? -1.0 : 1.0) * (" depth ");\n"                                         \
    "splat.opacity *= softness > 0.0 ? smoothstep(0.0, softness, depth) : step(0.0, depth);"

#define RAMP(value, from, to)                                                                      \
    "float span = " to " - " from ", along = " value " - " from ";\n"                              \
    "along = span == 0.0 ? step(0.0, along) : clamp(along / span, 0.0, 1.0);\n"                    \
    "splat.color = mix(splat.color, mix(" from "Color, " to "Color, along), amount);\n"            \
    "splat.sh *= 1.0 - amount;"

static const recipe recipes[] = {
    {"crop-box",
     MOTE_SPACE_WORLD,
     {{"center", "vec3", {0}},
      {"halfSize", "vec3", {1, 1, 1}},
      {"softness", "float", {0}},
      {"invert", "bool", {0}}},
     "vec3 room = halfSize - abs(splat.center - center);\n" CROP(
         "min(room.x, min(room.y, room.z))")},
    {"crop-sphere",
     MOTE_SPACE_WORLD,
     {{"center", "vec3", {0}},
      {"radius", "float", {1}},
      {"softness", "float", {0}},
      {"invert", "bool", {0}}},
     CROP("radius - distance(splat.center, center)")},
    {"crop-plane",
     MOTE_SPACE_WORLD,
     {{"point", "vec3", {0}},
      {"normal", "vec3", {0, 1, 0}},
      {"softness", "float", {0}},
      {"invert", "bool", {0}}},
     CROP("dot(splat.center - point, normalize(normal))")},
    {"tint",
     MOTE_SPACE_WORLD,
     {{"color", "vec3", {1, 1, 1}}, {"opacity", "float", {1}}},
     "splat.color *= color;\n"
     "splat.sh *= color;\n"
     "splat.opacity *= clamp(opacity, 0.0, 1.0);"},
    {"color-by-depth",
     MOTE_SPACE_VIEW,
     {{"near", "float", {0}},
      {"far", "float", {10}},
      {"nearColor", "vec3", {1, 1, 1}},
      {"farColor", "vec3", {0}},
      {"amount", "float", {1}}},
     RAMP("dot(splat.center - headPosition, headDirection)", "near", "far")},
    {"color-by-height",
     MOTE_SPACE_WORLD,
     {{"up", "vec3", {0, 1, 0}},
      {"low", "float", {-1}},
      {"high", "float", {1}},
      {"lowColor", "vec3", {0.1, 0.2, 0.8}},
      {"highColor", "vec3", {1, 0.9, 0.3}},
      {"amount", "float", {1}}},
     RAMP("dot(splat.center, normalize(up))", "low", "high")},
    {"reveal",
     MOTE_SPACE_WORLD,
     {{"progress", "float", {1}},
      {"center", "vec3", {0}},
      {"radius", "float", {1}},
      {"edge", "float", {0.1}},
      {"glow", "vec3", {0.3, 0.6, 1}}},
     "if (progress >= 1.0) return;\n"
     "float away = distance(splat.center, center), width = max(edge, 1e-4);\n"
     "float start = away / max(away + radius, 1e-30);\n"
     "float grown = clamp((progress * (1.0 + width) - start) / width, 0.0, 1.0);\n"
     "splat.covariance *= grown * grown;\n"
     "splat.opacity *= grown;\n"
     "splat.color += glow * (1.0 - grown);"},
};

static mote_shader *create(mote_device *device, const recipe *from, mote_error *error) {
    mote_shader_input inputs[MOST_INPUTS];
    size_t count = 0;
    for (; count < MOST_INPUTS && from->inputs[count].name; count++) {
        inputs[count] = (mote_shader_input){from->inputs[count].name, from->inputs[count].type};
    }
    const mote_shader_desc desc = {.name = from->name,
                                   .inputs = inputs,
                                   .input_count = count,
                                   .covariance = from->code,
                                   .keeps_places = true};
    mote_shader *shader = mote_shader_create(device, &desc, error);
    if (!shader) return NULL;
    shader->space = from->space;
    for (size_t i = 0; i < count; i++) {
        memcpy(shader->inputs[i].value, from->inputs[i].start, sizeof from->inputs[i].start);
    }
    return shader;
}

mote_shader *mote_modifier_create(mote_device *device, const char *name, mote_error *error) {
    for (size_t i = 0; name && i < MOTE_COUNT_OF(recipes); i++) {
        if (strcmp(recipes[i].name, name) == 0) return create(device, &recipes[i], error);
    }
    mote_error_set(error, MOTE_INVALID_ARGUMENT, "there is no modifier \"%s\"", name ? name : "");
    return NULL;
}
