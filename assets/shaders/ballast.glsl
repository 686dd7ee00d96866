// Ballast, with its sleepers, and with the rails where they are too far off to be worth building.
#include "lighting.glsl"

uniform vec2 reach;  // of the built rails, and of the line

#ifdef VERTEX
uniform vec3 offset;
in vec3 in_position;
in vec3 in_normal;
in vec3 in_place;  // metres to the left, sleepers along, and openness
out vec3 position;
out vec3 normal;
out vec3 place;

void main() {
    position = in_position + offset;
    position.z -= 6.0 * ramp(0.85 * reach.y, reach.y, length(position.xy));
    normal = in_normal;
    place = in_place;
    gl_Position = view_projection * vec4(position, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D pattern_map;
uniform float gauge;
in vec3 position;
in vec3 normal;
in vec3 place;
out vec4 colour;

const vec3 STONE = vec3(0.235, 0.21, 0.185);
const vec3 STAIN = vec3(0.135, 0.098, 0.072);
const vec3 SLEEPER = vec3(0.33, 0.30, 0.26);
const vec3 RUST = vec3(0.11, 0.058, 0.035);
const vec3 STEEL = vec3(0.30, 0.29, 0.28);

// The share of a pixel `wide` across that lies within `half_width` of zero.
float band(float at, float half_width, float wide) {
    return clamp((min(at + 0.5 * wide, half_width) - max(at - 0.5 * wide, -half_width)) / wide, 0.0, 1.0);
}

// The same for bands that take up the first `share` of every unit.
float bands(float at, float share, float wide) {
    vec2 ends = at + vec2(-0.5, 0.5) * wide;
    vec2 sums = floor(ends) * share + min(fract(ends), share);
    return (sums.y - sums.x) / wide;
}

void main() {
    vec2 wide = fwidth(place.xy) + 1e-3;
    float stones = texture(pattern_map, place.xy * vec2(0.17, 0.11), -0.7).r;
    float from_rail = abs(place.x) - 0.5 * gauge - 0.035;
    float stained = ramp(0.75, 0.0, abs(from_rail));
    vec3 albedo = mix(STONE, STAIN, 0.75 * stained) * (2.6 * stones - 0.3);
    float on_ties = band(place.x, 0.5 * gauge + 0.52, wide.x) * ramp(0.22, 0.3, stones);
    float tie = bands(place.y, 0.38, wide.y) * on_ties;
    float edges = bands(place.y + 0.07, 0.52, wide.y) * on_ties;
    vec3 sleeper = mix(SLEEPER, STAIN, 0.6 * stained * stained) * (0.8 + 0.4 * stones);
    albedo = albedo * (1.0 - edges + 0.35 * (edges - tie)) + sleeper * tie;
    albedo *= 1.0 - 0.7 * bands(place.y - 0.1, 0.18, wide.y) * band(from_rail, 0.15, wide.x);
    albedo = mix(albedo * (1.0 - 0.35 * WET), vec3(0.75), SNOW * ramp(0.3, 0.5, stones - 0.2 * tie) * place.z);
    albedo = mix(albedo, RUST, band(from_rail, 0.085, wide.x));
    float head = band(from_rail, 0.04, wide.x) * ramp(0.6 * reach.x, 0.8 * reach.x, length(position));
    colour = vec4(shade(mix(albedo, STEEL, head), normal, position, head - 0.2 * WET, 0.0, place.z), 1.0);
}
#endif
