#include "threads.glsl"

layout(std430, binding = 0) writeonly buffer Target { uint words[]; };
uniform uvec3 cleared; // the first word, how many, and their value

void main() {
    uint index = uint(dispatchedThread());
    if (index < cleared.y) words[cleared.x + index] = cleared.z;
}
