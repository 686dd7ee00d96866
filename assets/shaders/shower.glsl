// Rain and snow: drops that repeat in a cube round the eye.
#include "lighting.glsl"

#ifdef VERTEX
uniform vec3 shift;
uniform vec3 streak;
uniform float snowing;
in vec4 in_seed;
in vec2 in_corner;
out vec2 corner;
flat out vec4 tint;

const float CUBE_M = 32.0;

void main() {
    vec3 at = (fract(in_seed.xyz * vec3(1.0, 1.0, 2.0) + shift / CUBE_M * vec3(1.0, 1.0, 2.0)) - 0.5)
        * CUBE_M * vec3(1.0, 1.0, 0.5);
    at.xy += snowing * 0.3 * sin(TIME * (0.7 + in_seed.w) + in_seed.yx * 60.0);
    float range = length(at);
    vec3 across = normalize(cross(streak + vec3(0.0, 0.0, 1e-4), at));
    float width = max(mix(0.003, 0.022, snowing) * (0.6 + in_seed.w), range * 0.8 / PIXELS_PER_RAD);
    vec3 along = streak * (0.6 + in_seed.w) + cross(at / range, across) * width;
    vec3 light = (AMBIENT * 1.5 + SUN_LIGHT * 0.2 + 0.6 * headlight(at, -at / range));
    float seen = ramp(1.5, 3.0, range) * ramp(0.55 * CUBE_M, 0.3 * CUBE_M, range);
    tint = vec4(toned(light), seen * mix(0.5, 1.0, snowing));
    corner = in_corner;
    gl_Position = view_projection * vec4(at + across * width * corner.x + along * corner.y, 1.0);
}
#endif

#ifdef FRAGMENT
in vec2 corner;
flat in vec4 tint;
out vec4 colour;

void main() { colour = vec4(tint.rgb, tint.a * max(1.0 - dot(corner, corner), 0.0)); }
#endif
