// Wires and other things thinner than a pixel: lines as faint as they are thin, so none flickers.
#include "lighting.glsl"

#ifdef VERTEX
uniform vec3 offset;
uniform float reach;
in vec4 in_point;  // and its thickness
out vec4 tint;

const vec3 METAL = vec3(0.07, 0.065, 0.06);

void main() {
    vec3 position = in_point.xyz + offset;
    float range = length(position);
    float open = 1.0 - IN_TUNNEL;
    vec3 light = METAL * falling(vec3(0.0, 0.0, 1.0), position, 0.5, open);
    float cover = min(in_point.w * PIXELS_PER_RAD / range, 1.0) * ramp(reach, 0.6 * reach, range);
    tint = vec4(fogged(light, position, open), cover);
    gl_Position = view_projection * vec4(position, 1.0);
}
#endif

#ifdef FRAGMENT
in vec4 tint;
out vec4 colour;

void main() { colour = tint; }
#endif
