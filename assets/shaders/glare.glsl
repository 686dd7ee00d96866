// The halo round a lamp, which keeps a signal readable from far away.
#include "scene.glsl"

#ifdef VERTEX
in vec3 in_position;
in vec3 in_colour;
in float in_size;
in vec2 in_corner;
out vec2 corner;
flat out vec3 tint;

const float LEAST_PX = 3.6;

void main() {
    float range = length(in_position);
    float radius = max(in_size * (0.6 + 0.6 * NIGHT), range * (LEAST_PX + 1.5 * NIGHT) / PIXELS_PER_RAD);
    // Drawn a little nearer than the lamp, so that its own housing does not cut it.
    float nearer = 1.0 - min(0.4 / range + 0.004, 0.5);
    vec3 at = in_position + (RIGHT * in_corner.x + UP * in_corner.y) * radius;
    tint = in_colour * exp(-0.6 * HAZE_PER_M * range) * ramp(1700.0 + 700.0 * NIGHT, 700.0, range);
    corner = in_corner;
    gl_Position = view_projection * vec4(at * nearer, 1.0);
}
#endif

#ifdef FRAGMENT
in vec2 corner;
flat in vec3 tint;
out vec4 colour;

void main() {
    float fall = max(1.0 - length(corner), 0.0);
    float core = ramp(0.6, 0.82, fall);
    vec3 light = tint * (0.75 * fall * fall + core);
    colour = vec4(light, min(core * max(tint.r, max(tint.g, tint.b)), 1.0));
}
#endif
