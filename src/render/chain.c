#include "render/chain.h"

#include <stdio.h>
#include <string.h>

void mote_chain_append(mote_chain *chain, const mote_modifiers *modifiers) {
    for (size_t i = 0; i < modifiers->count; i++) {
        chain->links[chain->count++] = modifiers->list[i];
    }
}

bool mote_chain_moves_splats(const mote_chain *chain) {
    bool moves = false;
    for (size_t i = 0; i < chain->count; i++) {
        moves |= !chain->links[i]->keeps_places;
    }
    return moves;
}

mote_changes mote_chain_changes(const mote_chain *chain) {
    mote_changes changes = {0};
    for (size_t i = 0; i < chain->count; i++) {
        changes = mote_changes_join(changes, chain->links[i]->changes);
    }
    /* The GPU's keys leave out the splats that any of the shaders hides. */
    if (mote_chain_moves_splats(chain)) changes.places = changes.looks;
    return changes;
}

typedef struct uniform_name {
    char text[MOTE_INPUT_NAME + 24];
} uniform_name;

static uniform_name name_for(size_t link, const char *stem, const char *ending) {
    uniform_name name;
    snprintf(name.text, sizeof name.text, "link%zu%s%s", link, stem, ending);
    return name;
}

static uniform_name name_of_input(size_t link, size_t input, const char *ending) {
    char stem[24];
    snprintf(stem, sizeof stem, "Input%u", (unsigned)input);
    return name_for(link, stem, ending);
}

static void start_part(mote_builder *glsl, mote_shader_part which) {
    mote_put_text(glsl, "\n#line %d\n", (int)which * MOTE_PART_LINES + 1);
}

/* Shaders with the same functions share one copy, since GLSL allows no second. */
static void put_functions(const mote_chain *chain, size_t link, mote_builder *glsl) {
    const char *functions = chain->links[link]->functions;
    for (size_t i = 0; functions && i < link; i++) {
        const char *earlier = chain->links[i]->functions;
        if (earlier && strcmp(earlier, functions) == 0) return;
    }
    start_part(glsl, MOTE_PART_FUNCTIONS);
    mote_put_text(glsl, "%s", functions ? functions : "");
}

/* Values reach the code as parameters and arrays as macros, so that no two shaders' names clash. */
static void put_link(const mote_shader *shader, size_t link, bool is_covariance,
                     mote_builder *glsl) {
    start_part(glsl, MOTE_PART_INPUTS);
    mote_put_text(glsl, "uniform Link link%zu;\n", link);
    for (size_t i = 0; i < shader->input_count; i++) {
        const mote_input_slot *slot = &shader->inputs[i];
        const uniform_name name = name_of_input(link, i, "");
        if (slot->size > 0) {
            mote_put_text(glsl, "uniform %s %s;\n", slot->type, name.text);
        } else {
            mote_gpu_put_reader(glsl, name.text, slot->format);
            mote_put_text(glsl, "#define %s(i) %s(i)\n", slot->name, name.text);
        }
    }
    mote_put_text(glsl,
                  "void runLink%zu(inout %sSplat splat, vec3 headPosition, vec3 headDirection",
                  link, is_covariance ? "Covariance" : "");
    for (size_t i = 0; i < shader->input_count; i++) {
        const mote_input_slot *slot = &shader->inputs[i];
        if (slot->size > 0) mote_put_text(glsl, ", %s %s", slot->type, slot->name);
    }
    mote_put_text(glsl, ") {");
    start_part(glsl, MOTE_PART_BODY);
    mote_put_text(glsl, "%s\n}\n", is_covariance ? shader->covariance : shader->splat);
    for (size_t i = 0; i < shader->input_count; i++) {
        if (shader->inputs[i].size == 0) mote_put_text(glsl, "#undef %s\n", shader->inputs[i].name);
    }
}

static void put_call(const mote_shader *shader, size_t link, bool is_covariance,
                     mote_builder *glsl) {
    mote_put_text(glsl,
                  "{\nGaussian there = entered(gaussian, link%zu);\n"
                  "%s(there), after = before;\n"
                  "runLink%zu(after, link%zu.headPosition, link%zu.headDirection",
                  link,
                  is_covariance ? "CovarianceSplat before = covarianceSplatOf"
                                : "Splat before = splatOf",
                  link, link, link);
    for (size_t i = 0; i < shader->input_count; i++) {
        if (shader->inputs[i].size > 0)
            mote_put_text(glsl, ", %s", name_of_input(link, i, "").text);
    }
    mote_put_text(glsl, ");\ngaussian = ");
    if (shader->keeps_places) {
        mote_put_text(glsl, "restyled(gaussian, there, updated(there, before, after), link%zu)",
                      link);
    } else {
        mote_put_text(glsl, "updated(there, before, after)");
    }
    mote_put_text(glsl, ";\n}\n");
}

void mote_chain_put_code(const mote_chain *chain, bool is_covariance, mote_builder *glsl) {
    if (chain->count == 0) return;
    bool forms[MOTE_COUNT_OF(chain->links)];
    mote_put_text(glsl, "#include \"chain.glsl\"\n");
    for (size_t link = 0; link < chain->count; link++) {
        const mote_shader *shader = chain->links[link];
        forms[link] = is_covariance ? shader->covariance != NULL : !shader->splat;
        if (!shader->keeps_places) is_covariance = forms[link];
        put_functions(chain, link, glsl);
        put_link(shader, link, forms[link], glsl);
    }
    mote_put_text(glsl, "Gaussian runShaders(Gaussian gaussian) {\n");
    for (size_t link = 0; link < chain->count; link++) {
        put_call(chain->links[link], link, forms[link], glsl);
    }
    mote_put_text(glsl, "return gaussian;\n}\n");
}

static void set_vector(mote_program *program, const char *name, mote_vec3 vector) {
    MOTE_SET(program, name, vector.x, vector.y, vector.z);
}

static void set_map(mote_program *program, const char *origin_name, const char *map_name,
                    const char *inverse_name, mote_affine map) {
    const mote_mat3 columns = mote_mat3_transpose(mote_affine_invert(map).linear);
    set_vector(program, origin_name, mote_split_off_origin(&map));
    double matrix[16];
    mote_affine_store(matrix, map);
    mote_program_set(program, map_name, matrix);
    mote_program_set(program, inverse_name, (const double *)&columns);
}

static void bind_inputs(const mote_shader *shader, size_t link, mote_program *program) {
    for (size_t i = 0; i < shader->input_count; i++) {
        const mote_input_slot *slot = &shader->inputs[i];
        if (slot->size > 0) {
            mote_program_set(program, name_of_input(link, i, "").text, slot->value);
        } else {
            mote_program_bind(program, name_of_input(link, i, "_texels").text, &slot->array);
        }
    }
}

/* A space, by its maps to and from the world. */
typedef struct space {
    mote_space kind;
    mote_affine to_world, from_world;
} space;

static space space_of(mote_space kind, const mote_affine *frame, const mote_affine *object,
                      const mote_rig *rig) {
    if (kind == MOTE_SPACE_VIEW) return (space){kind, rig->to_world, rig->from_world};
    const mote_affine to_world = kind == MOTE_SPACE_WORLD    ? mote_affine_identity()
                                 : kind == MOTE_SPACE_OBJECT ? *object
                                                             : *frame;
    return (space){kind, to_world, mote_affine_invert(to_world)};
}

static mote_affine map_between(const space *from, const space *to) {
    if (from->kind == to->kind && to->kind != MOTE_SPACE_FRAME) return mote_affine_identity();
    return mote_affine_compose(to->from_world, from->to_world);
}

void mote_chain_bind(const mote_chain *chain, mote_program *program, mote_affine object_to_world,
                     const mote_rig *rig) {
    const space head = space_of(MOTE_SPACE_VIEW, NULL, NULL, rig);
    space current = {.kind = MOTE_SPACE_OBJECT, .to_world = object_to_world};
    for (size_t link = 0; link < chain->count; link++) {
        const mote_shader *shader = chain->links[link];
        const mote_space kind =
            link == 0 && chain->has_generator ? MOTE_SPACE_OBJECT : shader->space;
        const space next = space_of(kind, &shader->frame, &object_to_world, rig);
        set_map(program, name_for(link, ".origin", "").text, name_for(link, ".map", "").text,
                name_for(link, ".inverseMap", "").text, map_between(&current, &next));
        const mote_affine from_head = map_between(&head, &next);
        const mote_vec3 forward = {0, 0, -1};
        set_vector(program, name_for(link, ".headPosition", "").text, from_head.offset);
        set_vector(program, name_for(link, ".headDirection", "").text,
                   mote_vec3_unit_or(mote_mat3_apply(from_head.linear, forward), forward));
        bind_inputs(shader, link, program);
        if (!shader->keeps_places) current = next;
    }
    set_map(program, "origin", "toHead", "fromHead", map_between(&current, &head));
}
