#include "compute/buffer.h"

#include "compute/dispatch.h"

#include <string.h>

static GLsizeiptr bytes_of(uint32_t words) {
    return (GLsizeiptr)words * (GLsizeiptr)sizeof(uint32_t);
}

static bool create(const mote_gpu *gpu, mote_storage_buffer *buffer, uint64_t count,
                   mote_error *error) {
    if (!mote_gpu_check_compute(gpu, error)) return false;
    GLint64 most_bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &most_bytes);
    const uint64_t most = MOTE_MIN((uint64_t)most_bytes, INT32_MAX) / sizeof(uint32_t);
    if (count > most) {
        return MOTE_FAIL(error, MOTE_LIMIT, "a buffer of %llu words is over this GPU's %llu",
                         (unsigned long long)count, (unsigned long long)most);
    }
    *buffer = (mote_storage_buffer){.count = (uint32_t)count};
    mote_gl_clear_errors();
    glGenBuffers(1, &buffer->id);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->id);
    glBufferData(GL_COPY_WRITE_BUFFER, bytes_of(MOTE_MAX(buffer->count, 1)), NULL, GL_DYNAMIC_COPY);
    if (mote_gl_check("hold a buffer", error)) return true;
    mote_storage_destroy(buffer);
    return false;
}

bool mote_storage_reserve(const mote_gpu *gpu, mote_storage_buffer *buffer, uint64_t count,
                          mote_error *error) {
    if (buffer->id && buffer->count >= count) return true;
    mote_storage_destroy(buffer);
    return create(gpu, buffer, count, error);
}

bool mote_storage_grow(const mote_gpu *gpu, mote_storage_buffer *buffer, uint64_t count,
                       mote_error *error) {
    if (buffer->id && buffer->count >= count) return true;
    mote_storage_buffer grown;
    if (!create(gpu, &grown, count, error)) return false;
    if (buffer->id) mote_storage_copy(&grown, 0, buffer, (mote_range){0, buffer->count}, NULL);
    mote_storage_destroy(buffer);
    *buffer = grown;
    return true;
}

void mote_storage_destroy(mote_storage_buffer *buffer) {
    if (buffer->id) glDeleteBuffers(1, &buffer->id);
    *buffer = (mote_storage_buffer){0};
}

static bool check_range(const mote_storage_buffer *buffer, mote_range range, mote_error *error) {
    return (buffer->id && (uint64_t)range.first + range.count <= buffer->count) ||
           MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "%u words from %u lie beyond a buffer of %u",
                     range.count, range.first, buffer->count);
}

bool mote_storage_upload(const mote_storage_buffer *buffer, mote_range range, const uint32_t *words,
                         mote_error *error) {
    if (!check_range(buffer, range, error)) return false;
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->id);
    glBufferSubData(GL_COPY_WRITE_BUFFER, bytes_of(range.first), bytes_of(range.count), words);
    return true;
}

bool mote_storage_read(const mote_storage_buffer *buffer, mote_range range, uint32_t *words,
                       mote_error *error) {
    if (!check_range(buffer, range, error)) return false;
    if (range.count == 0) return true;
    glBindBuffer(GL_COPY_READ_BUFFER, buffer->id);
    const void *mapped = glMapBufferRange(GL_COPY_READ_BUFFER, bytes_of(range.first),
                                          bytes_of(range.count), GL_MAP_READ_BIT);
    if (mapped) memcpy(words, mapped, range.count * sizeof *words);
    return (mapped && glUnmapBuffer(GL_COPY_READ_BUFFER)) ||
           MOTE_FAIL(error, MOTE_GPU, "the GPU failed to give its data back");
}

bool mote_storage_clear(mote_gpu *gpu, const mote_storage_buffer *buffer, mote_range range,
                        uint32_t value, mote_error *error) {
    if (!check_range(buffer, range, error)) return false;
    mote_program *program =
        mote_program_get(gpu, &(mote_program_desc){.compute = "clear.comp"}, error);
    if (!program) return false;
    mote_program_use(program);
    MOTE_SET(program, "cleared", range.first, range.count, value);
    mote_storage_bind(buffer, 0);
    mote_dispatch_threads(range.count);
    mote_dispatch_barrier();
    return true;
}

bool mote_storage_copy(const mote_storage_buffer *to, uint32_t to_first,
                       const mote_storage_buffer *from, mote_range range, mote_error *error) {
    if (to->id == from->id)
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "a copy needs two buffers");
    if (!check_range(from, range, error) ||
        !check_range(to, (mote_range){to_first, range.count}, error)) {
        return false;
    }
    glBindBuffer(GL_COPY_READ_BUFFER, from->id);
    glBindBuffer(GL_COPY_WRITE_BUFFER, to->id);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, bytes_of(range.first),
                        bytes_of(to_first), bytes_of(range.count));
    return true;
}

void mote_storage_bind(const mote_storage_buffer *buffer, GLuint binding) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer->id);
}
