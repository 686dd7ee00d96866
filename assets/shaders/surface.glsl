// Lights a surface: for each pixel with FINE, and otherwise for each vertex, but for the headlight.
// The vertex shader calls `expose`, and the fragment shader `lit`.
#include "lighting.glsl"

VARYING vec3 position;
#ifdef FINE
VARYING vec4 normal_open;
#else
VARYING vec4 light_clear;
VARYING vec3 air_light;
VARYING vec3 sheen;
#endif

#ifdef VERTEX
void expose(vec3 at, vec3 normal, float open) {
    position = at;
    gl_Position = view_projection * vec4(at, 1.0);
#ifdef FINE
    normal_open = vec4(normal, open);
#else
    vec3 clear, haze;
    air(at, open, clear, haze);
    normal = normalize(normal);
    light_clear = vec4(daylit(normal, 1.0, open) * clear, clear.g);
    air_light = haze;
    sheen = mirrored(normal, at, 0.4) * clear * open;
#endif
}
#elif defined(FINE)
vec3 lit(vec3 albedo, float gloss, float glow) {
    return shade(albedo, normal_open.xyz, position, gloss, glow, normal_open.w);
}
#else
vec3 lit(vec3 albedo, float gloss, float glow) {
#if defined(FAR) || defined(SUNNY)
    vec3 light = light_clear.rgb;
#else
    vec3 light = light_clear.rgb + (HEADLIGHT_COLOUR * (0.52 * beam(position)) + glow) * light_clear.a;
#endif
    return toned(albedo * light + air_light + sheen * gloss);
}
#endif
