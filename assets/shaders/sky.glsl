// The sky behind everything: its colours, clouds and sun, and with STARS the night's lights.
#include "lighting.glsl"

#ifdef VERTEX
in vec2 in_corner;
out vec3 towards;

void main() {
    // The rows of the projection that give x, y and w take a direction to the screen.
    mat4 rows = transpose(view_projection);
    towards = inverse(transpose(mat3(rows[0].xyz, rows[1].xyz, rows[3].xyz))) * vec3(in_corner, 1.0);
    gl_Position = vec4(in_corner, 1.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D noise_map;
in vec3 towards;
out vec4 colour;

const float CLOUD_BASE_M = 1900.0;
const float CLOUD_TILE_M = 16384.0;

#ifdef STARS
vec3 night_lights(vec3 ray) {
    vec3 cell = floor(ray * 90.0);
    vec3 chance = fract(cell * vec3(0.1031, 0.1030, 0.0973));
    chance += dot(chance, chance.yxz + 33.33);
    chance = fract((chance.xxy + chance.yxx) * chance.zyx);
    float off_px = length(normalize(cell + 0.25 + 0.5 * chance) - ray) * PIXELS_PER_RAD;
    float size = fract(chance.x * 71.0 + chance.y * 13.0);
    float star = ramp(1.1, 0.1, off_px) * (0.03 * pow(size, 5.0) + pow(size, 90.0));
    star *= ramp(0.02, 0.3, ray.z) * min(PIXELS_PER_RAD / 800.0, 1.0);
    float off_moon = length(ray + TO_SUN);
    float moon = ramp(0.0125, 0.011, off_moon) * 2.5 + 0.0001 / (0.002 + off_moon * off_moon);
    return mix(vec3(0.8, 0.88, 1.0), vec3(1.0, 0.9, 0.8), chance.z) * (0.8 * star + moon) * ramp(-0.06, -0.2, TO_SUN.z);
}
#endif

void main() {
    vec3 ray = normalize(towards);
    float height = max(ray.z, 0.0);
    vec3 haze = haze_colour(ray);
    float low = 1.0 / (1.0 + height * (4.5 + 16.0 * height));
    vec3 light = mix(ZENITH, haze, low);
    float off_sun = 1.0 - dot(ray, TO_SUN);
    float by_day = step(0.0, dot(TO_SUN, TO_LIGHT));
    vec3 halo = SUN_LIGHT * (by_day * 0.0012 / (0.0022 + off_sun));
    vec3 lights = SUN_LIGHT * (by_day * 12.0 * ramp(0.00009, 0.00005, off_sun));
#ifdef STARS
    lights += night_lights(ray);
#endif
    light += halo + lights * ramp(0.9, 0.6, CLOUD);

    vec2 uv = (ray.xy * (CLOUD_BASE_M / (height + 0.11)) + CLOUD_SHIFT) / CLOUD_TILE_M;
    float thick = texture(noise_map, uv, 0.5 * SHARPER).a;
    float edge = 0.80 - 0.72 * CLOUD;
#ifdef FINE
    // Cloud is bright where there is less of it towards the sun, or overhead.
    vec2 step_uv = TO_LIGHT.xy * 0.007 - ray.xy * 0.008;
    float bright = 0.62 + 3.2 * (thick - texture(noise_map, uv + step_uv, 1.0).a);
    float wisps = texture(noise_map, uv * 5.0, SHARPER).a + 0.5 * texture(noise_map, uv * 13.0, SHARPER).a;
    thick += 0.15 * (wisps - 0.75);
    bright = clamp(bright - 2.0 * (thick - edge - 0.07), 0.0, 1.0);
#else
    float bright = ramp(0.36, 0.04, thick - edge);
#endif
    float cover = smoothstep(0.0, 0.1, thick - edge) * ramp(0.0, 0.05, CLOUD);
    vec3 shaded = mix(ZENITH, haze, 0.55) * 0.45 + AMBIENT * (0.72 - 0.62 * thick * CLOUD);
    vec3 afterglow = SUN_GLOW * (0.3 * NIGHT * (1.0 - CLOUD));
    vec3 cloud = shaded + (SUN_LIGHT * 0.52 + halo + afterglow) * bright;
    light = mix(light, cloud, cover * ramp(0.015, 0.14, height));
    float veil = HAZE_PER_M * 130.0 / (height + 0.02);
    colour = vec4(toned(mix(haze, light, 1.0 / (1.0 + veil * veil))), 1.0);
}
#endif
