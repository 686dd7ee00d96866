// The shade under a car, for presets that have no shadow maps.
#include "scene.glsl"

#ifdef VERTEX
#include "car.glsl"
in vec4 in_corner;  // x and y, and how far along and across that is in widths of the soft edge
out vec2 within;
flat out vec2 reach;
flat out float depth;

const float BELOW_RAIL_M = 0.09;

void main() {
    vec3 position = car_place.xyz + car_turned(vec3(in_corner.xy, -BELOW_RAIL_M));
    within = in_corner.zw;
    reach = abs(in_corner.zw);
    float upright = ramp(0.25, 0.15, abs(car_left.z));
    depth = 0.62 * upright * exp(-HAZE_PER_M * length(position));
    gl_Position = layered(position, 0.0);
}
#endif

#ifdef FRAGMENT
in vec2 within;
flat in vec2 reach;
flat in float depth;
out vec4 colour;

void main() {
    vec2 inside = min(reach - abs(within), 1.0);
    colour = vec4(0.01, 0.012, 0.025, depth * inside.x * inside.y);
}
#endif
