// A box on the screen, for the desktop viewer's panels. Pixels count from the top left.
uniform vec2 viewport;
uniform vec4 box;   // its centre, and half its size
uniform vec2 along; // the direction of its first side

out vec2 place; // from its centre

void main() {
    place = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (box.zw + 1.0);
    vec2 pixel = box.xy + mat2(along, -along.y, along.x) * place;
    gl_Position = vec4((pixel / viewport * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
