// Three rectangles that cover a run of texels: the rest of a row, whole rows, and a row's start.
#define WRITER_VERTEX
#include "writer.glsl"

void main() {
    int first = writtenSpan.x, end = writtenSpan.y;
    int firstWhole = min((first + ROW_TEXELS - 1) & -ROW_TEXELS, end);
    int endWhole = max(end & -ROW_TEXELS, firstWhole);
    int part = gl_VertexID / 6, corner = gl_VertexID % 6;
    int from = part == 0 ? first : part == 1 ? firstWhole : endWhole;
    int last = (part == 0 ? firstWhole : part == 1 ? endWhole : end) - 1;

    ivec2 least = ivec2(from & (ROW_TEXELS - 1), from >> ROW_SHIFT);
    ivec2 size = last < from ? ivec2(0) : ivec2(last & (ROW_TEXELS - 1), last >> ROW_SHIFT) + 1 - least;
    ivec2 texel = least + size * (ivec2(0x32, 0x2C) >> corner & 1);
    gl_Position = vec4(vec2(texel) / vec2(ROW_TEXELS, LAYER_ROWS) * 2.0 - 1.0, 0.0, 1.0);
}
