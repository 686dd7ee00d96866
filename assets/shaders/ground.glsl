// The land and its water. FAR leaves out the detail that shows only close to.
#include "lighting.glsl"

#ifdef VERTEX
uniform vec3 offset;
uniform vec2 blend;
in vec2 in_place;
in vec4 in_shape;  // height, slope east, slope north, green
in vec4 in_cover;  // woods, fields, depth of water, bare (negative for paved)
in vec4 in_coarse_shape;
in vec4 in_coarse_cover;
out vec3 position;
out vec3 slope_green;
out vec4 cover;

void main() {
    vec2 place = in_place + offset.xy;
    float coarse = smoothstep(blend.x, blend.y, length(place));
    vec4 shape = mix(in_shape, in_coarse_shape, coarse);
    cover = mix(in_cover, in_coarse_cover, coarse);
    position = vec3(place, shape.x + offset.z);
    slope_green = shape.yzw;
#ifdef SHADOW_PASS
    position.z -= 0.3;
#endif
    gl_Position = view_projection * vec4(position, 1.0);
}
#endif

#if defined(FRAGMENT) && defined(SHADOW_PASS)
void main() {}
#elif defined(FRAGMENT)
uniform sampler2D noise_map;
in vec3 position;
in vec3 slope_green;
in vec4 cover;
out vec4 colour;

const vec3 STRAW = vec3(0.345, 0.265, 0.105);
const vec3 OLIVE = vec3(0.175, 0.195, 0.055);
const vec3 SWARD = vec3(0.085, 0.165, 0.035);
const vec3 RED_EARTH = vec3(0.32, 0.17, 0.085);
const vec3 BROWN_EARTH = vec3(0.19, 0.14, 0.095);
const vec3 GRIT = vec3(0.20, 0.18, 0.155);
const vec3 SAND = vec3(0.46, 0.38, 0.25);
const vec3 DRY_CANOPY = vec3(0.060, 0.080, 0.036);
const vec3 LUSH_CANOPY = vec3(0.034, 0.075, 0.024);
const vec3 SHALLOWS = vec3(0.045, 0.105, 0.085);
const vec3 DEEPS = vec3(0.008, 0.055, 0.10);

vec3 crop(vec2 world) {
    vec2 plot = mod(floor(vec2(world.x + 0.25 * world.y, world.y - 0.25 * world.x) / 256.0), 8.0);
    float which = fract(dot(plot, vec2(0.37, 0.61)) + plot.x * plot.y * 0.23);
    vec3 growing = mix(vec3(0.11, 0.19, 0.04), vec3(0.46, 0.34, 0.11), step(0.62, which));
    return mix(vec3(0.15, 0.095, 0.06), growing, step(0.2, which)) * (0.8 + 0.4 * fract(which * 7.0));
}

void main() {
    vec2 world = position.xy + EYE.xy;
    float range = length(position.xy);
    vec4 broad = texture(noise_map, world / 512.0);
#ifdef FAR
    vec4 fine = vec4(0.5);
#else
    vec4 fine = texture(noise_map, world / 16.0);
#endif
    float mottle = broad.g + 0.55 * (fine.g - 0.5) - 0.5;
    float green = slope_green.z + 0.9 * mottle;
    vec3 albedo = mix(mix(STRAW, OLIVE, ramp(0.05, 0.55, green)), SWARD, ramp(0.5, 1.1, green));
    albedo = mix(albedo, crop(world), ramp(0.45, 0.5, cover.y));
    float steep = dot(slope_green.xy, slope_green.xy);
    float bare = abs(cover.w) - 0.75 * mottle - 0.5 * (fine.r - 0.5) + 0.12 * (1.0 - slope_green.z);
    vec3 earth = mix(mix(RED_EARTH, BROWN_EARTH, ramp(0.4, 0.9, slope_green.z)), GRIT, step(cover.w, 0.0) * 0.8);
    albedo = mix(albedo, earth * (0.7 + 0.6 * fine.a), ramp(0.3, 0.55, bare));
    albedo = mix(albedo, SAND, ramp(-0.9, -0.4, cover.z));
    albedo *= 0.45 + 1.1 * fine.r;
    // Near by, woods only shade the ground. Far off, where few trees are drawn, it stands for them.
    vec3 canopy = mix(DRY_CANOPY, LUSH_CANOPY, ramp(0.5, 0.9, slope_green.z)) * (0.25 + 1.5 * broad.b);
    float woods = ramp(0.3, 0.6, cover.x + 0.6 * (broad.b - 0.5) + 0.5 * (broad.g - 0.5));
    albedo = mix(albedo, canopy, woods * (0.22 + 0.74 * ramp(120.0, 900.0, range)));
    albedo = mix(albedo, vec3(0.8), SNOW * ramp(-0.3, 0.3, SNOW - 0.5 * steep - 0.6 * woods - mottle));

    float water = ramp(0.0, 0.08, cover.z);
    albedo = mix(albedo * (1.0 - 0.3 * WET), mix(SHALLOWS, DEEPS, ramp(0.5, 4.5, cover.z)), water);
    vec3 normal = normalize(vec3(-slope_green.xy * (1.0 - water), 1.0));
    float sun = sunlit(position, normal);
    vec3 light = albedo * falling(normal, position, sun, 1.0);
#ifdef FINE
    vec2 ripple = texture(noise_map, world / 64.0 + TIME / 300.0).rg + fine.ga + broad.rg - 1.5;
    light += 0.8 * water * mirrored(normalize(vec3(ripple * 0.22, 1.0)), position, sun);
#else
    light += water * mix(ZENITH, HORIZON, 0.45 + mottle) * (0.08 + 0.25 * ramp(10.0, 400.0, range));
#endif
    colour = vec4(fogged(light, position, 1.0), 1.0);
}
#endif
