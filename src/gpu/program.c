#include "gpu/program.h"

#include "base/error.h"
#include "base/memory.h"
#include "gpu/glsl.h"

#include <string.h>

static const char PREAMBLE[] = "#version 300 es\n"
                               "precision highp float;\n"
                               "precision highp int;\n"
                               "precision highp usampler2DArray;\n";
static const char INCLUDE[] = "#include \"";

typedef struct assembly {
    mote_context *context;
    mote_buffer text;
    uint64_t included; /* a bit for each file */
} assembly;

static bool append(assembly *source, const char *text, size_t length, mote_error *error) {
    return mote_buffer_append(source->context, &source->text, text, length, error);
}

static bool append_file(assembly *source, const char *name, size_t length, mote_error *error) {
    const mote_glsl_file *file = mote_glsl_files;
    while (file->name && (strncmp(file->name, name, length) != 0 || file->name[length])) {
        file++;
    }
    if (!file->name) {
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "no shader file \"%.*s\"", (int)length,
                         name);
    }
    const uint64_t bit = (uint64_t)1 << (file - mote_glsl_files);
    if (source->included & bit) return true;
    source->included |= bit;

    const char *text = file->text;
    for (const char *line; (line = strstr(text, INCLUDE));) {
        const char *other = line + strlen(INCLUDE);
        const size_t other_length = strcspn(other, "\"");
        if (!append(source, text, (size_t)(line - text), error) ||
            !append_file(source, other, other_length, error)) {
            return false;
        }
        text = other + strcspn(other, "\n");
    }
    return append(source, text, strlen(text), error);
}

static GLuint compile(mote_context *context, GLenum stage, const char *name, const char *defines,
                      mote_error *error) {
    assembly source = {.context = context};
    GLuint shader = 0;
    if (append_file(&source, name, strlen(name), error) && append(&source, "", 1, error)) {
        const char *parts[] = {PREAMBLE, defines ? defines : "", (const char *)source.text.bytes};
        shader = glCreateShader(stage);
        if (!shader) mote_error_set(error, MOTE_GPU, "there is no GL context");
        glShaderSource(shader, MOTE_COUNT_OF(parts), parts, NULL);
        glCompileShader(shader);
    }
    mote_buffer_free(context, &source.text);
    return shader;
}

static GLuint link(GLuint vertex, GLuint fragment, const char *name, mote_error *error) {
    const GLuint program = glCreateProgram();
    glAttachShader(program, vertex);
    glAttachShader(program, fragment);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return program;

    char log[sizeof error->message] = "";
    glGetShaderInfoLog(vertex, sizeof log, NULL, log);
    if (!log[0]) glGetShaderInfoLog(fragment, sizeof log, NULL, log);
    if (!log[0]) glGetProgramInfoLog(program, sizeof log, NULL, log);
    log[strcspn(log, "\n")] = '\0';
    mote_error_set(error, MOTE_GPU, "the GPU refused the program of %s: %s", name, log);
    glDeleteProgram(program);
    return 0;
}

GLuint mote_program_create(mote_context *context, const mote_program_desc *desc,
                           mote_error *error) {
    const GLuint vertex = compile(context, GL_VERTEX_SHADER, desc->vertex, desc->defines, error);
    const GLuint fragment =
        compile(context, GL_FRAGMENT_SHADER, desc->fragment, desc->defines, error);
    const GLuint program = vertex && fragment ? link(vertex, fragment, desc->fragment, error) : 0;
    glDeleteShader(vertex);
    glDeleteShader(fragment);
    return program;
}

void mote_uniform_int(GLuint program, const char *name, uint32_t value) {
    glUniform1i(glGetUniformLocation(program, name), (GLint)value);
}

void mote_uniform_floats(GLuint program, const char *name, const double *values, int count) {
    GLfloat narrow[16];
    for (int i = 0; i < count; i++) {
        narrow[i] = (GLfloat)values[i];
    }
    const GLint location = glGetUniformLocation(program, name);
    switch (count) {
    case 1: glUniform1fv(location, 1, narrow); break;
    case 2: glUniform2fv(location, 1, narrow); break;
    case 3: glUniform3fv(location, 1, narrow); break;
    case 4: glUniform4fv(location, 1, narrow); break;
    case 9: glUniformMatrix3fv(location, 1, GL_FALSE, narrow); break;
    default: glUniformMatrix4fv(location, 1, GL_FALSE, narrow); break;
    }
}
