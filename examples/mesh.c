/* Splats around a mesh that the program draws itself. Splats are tested against its depth. */
#include "host.h"

static const char VERTEX[] =
    "#version 300 es\n"
    "uniform mat4 view, projection;\n"
    "uniform vec4 sphere;\n"
    "const vec2 corners[3] = vec2[](vec2(0, -1), vec2(1.5, 0), vec2(0, 1));\n"
    "void main() {\n"
    "    vec3 point = sphere.xyz + sphere.w * vec3(corners[gl_VertexID], 0);\n"
    "    gl_Position = projection * view * vec4(point, 1);\n"
    "}";
static const char FRAGMENT[] = "#version 300 es\n"
                               "out mediump vec4 color;\n"
                               "void main() { color = vec4(0, 0, 1, 1); }";

static void attach(GLuint program, GLenum stage, const char *source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint use_triangle_program(void) {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, VERTEX);
    attach(program, GL_FRAGMENT_SHADER, FRAGMENT);
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

static void set_matrix(GLuint program, const char *name, const double matrix[16]) {
    float values[16];
    for (int i = 0; i < 16; i++) {
        values[i] = (float)matrix[i];
    }
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, values);
}

/* It cuts through the right half of the sphere. */
static void draw_triangle(GLuint program, const mote_camera *camera, mote_sphere sphere) {
    set_matrix(program, "view", camera->view);
    set_matrix(program, "projection", camera->projection);
    glUniform4f(glGetUniformLocation(program, "sphere"), (float)sphere.center[0],
                (float)sphere.center[1], (float)sphere.center[2], (float)sphere.radius);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

int main(int argc, char **argv) {
    open_window();
    mote_context *context = mote_context_create(NULL, &error);
    check(context);
    mote_cloud *cloud = mote_cloud_load_file(context, file_argument(argc, argv), NULL, &error);
    check(cloud);
    mote_device *device = mote_device_create(context, NULL, &error);
    check(device);
    mote_renderer *renderer = mote_renderer_create(device, NULL, &error);
    check(renderer);
    check(mote_renderer_set_clouds(renderer, &cloud, 1, &error));

    const mote_look look = look_at(cloud, 3);
    const mote_camera camera = mote_camera_from_look(&look, WIDTH, HEIGHT);
    const GLuint program = use_triangle_program();
    glEnable(GL_DEPTH_TEST);
    check(mote_renderer_settle(renderer, &camera, &error)); /* leaves that state as it is */
    draw_triangle(program, &camera, mote_cloud_bulk(cloud));
    mote_renderer_draw(renderer);
    show_frame();

    glDeleteProgram(program);
    mote_renderer_destroy(renderer);
    mote_device_release(device);
    mote_cloud_release(cloud);
    mote_context_destroy(context);
    close_window();
    return 0;
}
