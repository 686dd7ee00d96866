// The land and its water. FAR leaves out the detail that shows only close to, INLAND leaves
// out water and crops, and SUNNY the headlight.
#include "surface.glsl"

// Without FINE the broad patches come from the vertices, so a pixel reads the noise once at most.
#ifdef FINE
VARYING vec2 green_woods;
#else
VARYING vec3 growth;
#endif
VARYING vec4 cover;  // fields (negative for streets), depth of water, bare, steepness
VARYING vec4 earth;  // its colour, and how much the fine noise shows

uniform sampler2D noise_map;

const vec3 STRAW = vec3(0.265, 0.195, 0.078);
const vec3 OLIVE = vec3(0.135, 0.140, 0.042);
const vec3 SWARD = vec3(0.058, 0.112, 0.026);
const vec3 RED_EARTH = vec3(0.23, 0.135, 0.078);
const vec3 BROWN_EARTH = vec3(0.15, 0.118, 0.085);
const vec3 GRIT = vec3(0.125, 0.118, 0.108);
const vec3 SAND = vec3(0.30, 0.245, 0.16);
const vec3 DRY_CANOPY = vec3(0.042, 0.056, 0.027);
const vec3 LUSH_CANOPY = vec3(0.024, 0.052, 0.018);
const vec3 SHALLOWS = vec3(0.030, 0.070, 0.058);
const vec3 DEEPS = vec3(0.006, 0.040, 0.075);
const vec3 SNOWFIELD = vec3(0.78);

vec3 growing(vec4 broad, float green, float woods, float range) {
    float patchy = green + 1.1 * (broad.g - 0.5);
    vec3 grass = mix(mix(STRAW, OLIVE, ramp(0.05, 0.55, patchy)), SWARD, ramp(0.5, 1.1, patchy));
    // Near by, woods only shade the ground. Far off, where few trees are drawn, it stands for them.
    vec3 canopy = mix(DRY_CANOPY, LUSH_CANOPY, ramp(0.5, 0.9, green)) * (0.25 + 1.5 * broad.b);
    woods = ramp(0.3, 0.6, woods + 0.6 * (broad.b - 0.5) + 0.5 * (broad.g - 0.5));
    vec3 open = mix(grass, SNOWFIELD, SNOW);
    return mix(open, canopy + 0.1 * SNOW, woods * (0.3 + 0.66 * ramp(120.0, 900.0, range)));
}

#ifdef VERTEX
uniform vec3 offset;
uniform vec2 blend;
in vec2 in_place;
in vec4 in_shape;  // height, slope east, slope north, green
in vec4 in_cover;  // woods, fields, depth of water, bare (negative for paved)
in vec4 in_coarse_shape;
in vec4 in_coarse_cover;

void main() {
    vec2 place = in_place + offset.xy;
    float coarse = smoothstep(blend.x, blend.y, length(place));
    vec4 shape = mix(in_shape, in_coarse_shape, coarse);
    vec4 land = mix(in_cover, in_coarse_cover, coarse);
    vec3 at = vec3(place, shape.x + offset.z);
#ifdef SHADOW_PASS
    at.z -= 0.3;
#endif
    float steep = ramp(0.1, 0.5, dot(shape.yz, shape.yz));
    cover = vec4(land.y * step(SNOW, 0.5), land.z, abs(land.w) + 0.12 * (1.0 - shape.w), steep);
    vec3 soil = mix(mix(RED_EARTH, BROWN_EARTH, ramp(0.4, 0.9, shape.w)), GRIT, 0.85 * ramp(0.0, -0.2, land.w));
    soil = mix(soil * (1.0 - 0.35 * WET), SNOWFIELD, SNOW * (0.9 - 0.7 * steep));
    // The noise fades with distance, where its repeats would show, and on paving.
    float grain = (1.0 - 0.65 * ramp(40.0, 260.0, length(at))) * (1.0 - 0.75 * ramp(-0.62, -0.8, land.w));
#ifndef FINE
    grain *= ramp(220.0, 130.0, length(at));  // FAR takes over beyond
#endif
    earth = vec4(soil, grain);
#ifdef FINE
    green_woods = vec2(shape.w, land.x);
#else
    vec4 broad = textureLod(noise_map, (place + EYE.xy) / 512.0, 2.0 + 3.0 * ramp(300.0, 2000.0, length(place)));
    growth = growing(broad, shape.w, land.x, length(place));
    cover.z -= 0.75 * (broad.g - 0.5);
#endif
    expose(at, vec3(-shape.yz * step(land.z, 0.0), 1.0), 1.0);
}
#endif

#if defined(FRAGMENT) && defined(SHADOW_PASS)
void main() {}
#elif defined(FRAGMENT)
out vec4 colour;

// The pattern of plots repeats in eight each way, and so within the distance that EYE wraps at.
vec3 crop(vec2 plots) {
    vec2 plot = floor(plots);
    float which = fract(plot.x * (0.375 + 0.125 * plot.y) + 0.625 * plot.y);
    vec3 sown = which > 0.55 ? vec3(0.29, 0.215, 0.075) : vec3(0.085, 0.135, 0.032);
    return (which > 0.1 ? sown : vec3(0.14, 0.09, 0.058)) * (0.75 + 0.4 * which);
}

void main() {
    vec2 world = position.xy + EYE.xy;
    float bare = cover.z;
#ifdef FINE
    float range = length(position.xy);
    vec4 broad = texture(noise_map, world / 512.0, 0.5 * SHARPER);
    vec3 albedo = growing(broad, green_woods.x, green_woods.y, range);
    bare -= 0.75 * (broad.g - 0.5);
#else
    vec3 albedo = growth;
#endif
    vec2 plots = vec2(world.x + 0.25 * world.y, world.y - 0.25 * world.x) / 256.0;
#ifndef INLAND
    albedo = cover.x > 0.47 ? crop(plots) : albedo;
#endif
#ifdef FAR
    albedo = mix(albedo, earth.rgb, ramp(0.36, 0.5, bare));
#else
    vec2 close = world / 16.0;
#ifdef FINE
    close += 0.9 * textureLod(noise_map, world / 1024.0, 2.0).ab;
#endif
    vec4 fine = (texture(noise_map, close, SHARPER) - 0.5) * earth.a;
    albedo *= 1.0 + fine.g * vec3(1.15, 0.6, 0.5) * (1.0 - SNOW);
    float strata = abs(fract(0.55 * (position.z + EYE.z) + 0.5 * fine.g + 0.3 * fine.b + 1.5 * bare) - 0.5) - 0.25;
    vec3 soil = earth.rgb * (1.0 + 0.5 * fine.a + cover.w * (1.15 * strata * earth.a + 0.3 * fine.b));
    albedo = mix(albedo, soil, ramp(0.36, 0.5, bare - 0.5 * (fine.g + fine.r)));
    albedo *= 1.0 + fine.r * (1.5 - 0.6 * cover.w - 0.9 * SNOW);
#endif
#ifdef INLAND
    float water = 0.0;
#else
    float water = ramp(0.0, 0.08, cover.y);
#ifndef FAR
    albedo = mix(albedo, SAND, ramp(-0.8, -0.3, cover.y));
#endif
    albedo = mix(albedo, mix(SHALLOWS, DEEPS, ramp(0.5, 4.5, cover.y)), water);
#endif
#ifdef FINE
    vec2 wide = fwidth(world) + 0.01;
    vec2 street = clamp((3.5 - abs(mod(world + 16.0, 64.0) - 32.0)) / wide + 0.5, 0.0, 1.0);
    float tarred = max(street.x, street.y) * ramp(-0.15, -0.2, cover.x) * ramp(14.0, 5.0, wide.x + wide.y);
    albedo = mix(albedo, vec3(0.06, 0.06, 0.065), tarred * (1.0 - water));
    vec3 normal = normalize(normal_open.xyz);
    float sun = sunlit(position, normal);
    vec2 ripple = texture(noise_map, world / 64.0 + TIME / 300.0).rg + broad.rg - 1.0;
#ifndef FAR
    ripple += fine.ga;
    float furrow = sin(plots.x * 256.0 * 3.1416) * ramp(1.2, 0.2, wide.x + wide.y);
    albedo *= 1.0 + 0.16 * furrow * step(0.47, cover.x) * (1.0 - water);
    float towards_light = (texture(noise_map, close + 0.008 * TO_LIGHT.xy, SHARPER).b - 0.5) * earth.a;
    sun *= max(1.0 + 1.5 * cover.w * ramp(0.3, 0.6, bare) * (fine.b - towards_light), 0.0);
#endif
    vec3 light = albedo * (falling(normal, position, sun, 1.0) + LAMP_COLOUR * (0.5 * NIGHT * tarred));
    light += 0.62 * water * mirrored(normalize(vec3(ripple * 0.22, 1.0)), position, sun);
    colour = vec4(fogged(light, position, 1.0), 1.0);
#else
    colour = vec4(lit(albedo + 0.06 * water * HORIZON, 0.0, 0.0), 1.0);
#endif
}
#endif
