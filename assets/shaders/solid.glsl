// Meshes from `mesh.py`: patterned, or with TEXTURED painted from an image.
#include "lighting.glsl"

#ifdef VERTEX
uniform vec3 offset;
uniform mat3 rotation;
uniform vec2 fade;
in vec3 in_position;
in vec3 in_normal;
in vec3 in_colour;
in vec2 in_uv;
in vec4 in_finish;  // gloss, glow, glow after dark, pattern
in float in_open;
out vec3 position;
out vec3 normal;
out vec3 uv_open;
flat out vec3 albedo;
flat out vec3 finish;
out float lamp;

const float SINK_M = 70.0;

void main() {
    position = rotation * in_position + offset;
    float gone = ramp(fade.x, fade.y, length(position.xy));
    position.z -= SINK_M * gone * gone;
    normal = rotation * in_normal;
    uv_open = vec3(in_uv, in_open);
    albedo = mix(in_colour, vec3(0.8), SNOW * ramp(0.5, 0.8, normal.z) * step(0.99, in_open));
    finish = in_finish.xyw;
    lamp = in_finish.z * max(NIGHT, 1.0 - in_open);
    gl_Position = view_projection * vec4(position, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D image;
uniform sampler2D pattern_map;
in vec3 position;
in vec3 normal;
in vec3 uv_open;
flat in vec3 albedo;
flat in vec3 finish;
in float lamp;
out vec4 colour;

const float PATTERN_M = 12.8;

void main() {
    float gloss = finish.x;
    float glow = finish.y + lamp;
#ifdef TEXTURED
    vec4 texel = texture(image, uv_open.xy);
    if (texel.a < 0.5) discard;
    vec3 surface = albedo * linear(texel.rgb);
#else
    float windows = step(2.5, finish.z);
    vec4 patterns = texture(pattern_map, uv_open.xy / (PATTERN_M * (1.0 + windows)));
    float value = dot(patterns, vec4(equal(vec4(finish.z), vec4(0.0, 1.0, 2.0, 3.0))));
    // Under windows the value is 0.5 on the wall, 0 on dark glass and 1 on lit glass.
    float lit = windows * ramp(0.55, 1.0, value) * NIGHT;
    float glass = windows * ramp(0.04, 0.4, abs(value - 0.5));
    vec3 surface = albedo * mix(2.0 * value, 1.0, windows);
    surface = mix(surface, mix(vec3(0.035, 0.06, 0.09), LAMP_COLOUR, lit), glass);
    gloss = max(gloss, glass);
    glow += lit * 0.8;
#endif
#ifndef SHADOW_PASS
    colour = vec4(shade(surface, normal, position, gloss, glow, uv_open.z), 1.0);
#endif
}
#endif
