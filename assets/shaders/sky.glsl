// The sky behind everything: its colours, clouds and sun, and with STARS the night's lights.
// The colours are worked out at the vertices of a dome.
#include "lighting.glsl"

VARYING vec3 towards;  // a point on the layer of cloud, in heights of its base
VARYING vec3 clear_sky;
VARYING vec3 cloud_shade;
VARYING vec4 cloud_light;  // and how much the cloud shows
flat VARYING vec3 sun_tint;

#ifdef VERTEX
in vec3 in_ray;

void main() {
    float height = max(in_ray.z, 0.0);
    vec3 haze = haze_colour(in_ray);
    float by_day = step(0.0, dot(TO_SUN, TO_LIGHT));
    vec3 halo = SUN_LIGHT * vec3(0.8, 1.0, 1.0) * (by_day * 0.002 / (0.025 + 1.0 - dot(in_ray, TO_SUN)));
    vec3 sky = mix(ZENITH, haze, 1.0 / (1.0 + height * (7.0 + 22.0 * height))) + halo;
    vec3 shaded = mix(ZENITH, haze, 0.55) * 0.42 + AMBIENT * (0.62 - 0.42 * CLOUD);
    vec3 afterglow = SUN_GLOW * (0.3 * NIGHT * (1.0 - CLOUD));
    vec3 bright = shaded + SUN_LIGHT * 0.6 + halo + afterglow + AMBIENT * (0.5 * CLOUD * CLOUD);
    float veil = HAZE_PER_M * 130.0 / (height + 0.02);
    veil = 1.0 / (1.0 + veil * veil);
    clear_sky = toned(mix(haze, sky, veil));
    cloud_shade = toned(mix(haze, shaded, veil));
    cloud_light = vec4(toned(mix(haze, bright, veil)), ramp(0.015, 0.14, height) * ramp(0.0, 0.05, CLOUD));
    sun_tint = sqrt(SUN_LIGHT) * (by_day * ramp(0.9, 0.6, CLOUD) * ramp(0.004, 0.001, HAZE_PER_M));
    towards = in_ray / (height + 0.11);
    gl_Position = (view_projection * vec4(towards * 1000.0, 0.0)).xyww;
}
#endif

#ifdef FRAGMENT
uniform sampler2D noise_map;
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
    size = 0.009 / (1.009 - size);  // a few are bright, and most too faint to see
    float star = ramp(1.3, 0.1, off_px) * size * ramp(0.02, 0.3, ray.z);
    float off_moon = length(ray + TO_SUN);
    float moon = ramp(0.0125, 0.011, off_moon) + 0.0004 / (0.002 + off_moon * off_moon);
    float seen = ramp(-0.06, -0.2, TO_SUN.z) * ramp(0.9, 0.6, CLOUD);
    return vec3(0.85, 0.9, 1.0) * ((star + moon) * seen);
}
#endif

void main() {
    vec3 ray = normalize(towards);
    float off_sun = 1.0 - dot(ray, TO_SUN);
    vec3 sky = clear_sky + sun_tint * (0.00028 / (0.0007 + off_sun) + 2.0 * ramp(0.00009, 0.00005, off_sun));
#ifdef STARS
    sky += night_lights(ray);
#endif
    vec2 uv = (towards.xy * CLOUD_BASE_M + CLOUD_SHIFT) / CLOUD_TILE_M;
    float thick = texture(noise_map, uv).a;
    float edge = 0.80 - 0.72 * CLOUD;
    float core = 0.3 + 0.45 * CLOUD * CLOUD;  // the thickness that lets no light through
#ifdef FINE
    // Cloud is bright where there is less of it towards the sun, or overhead.
    vec2 step_uv = TO_LIGHT.xy * 0.007 - ray.xy * 0.008;
    float bright = 1.0 + (2.6 - 2.0 * CLOUD) * (thick - texture(noise_map, uv + step_uv, 1.0).a);
    float wisps = texture(noise_map, uv * 5.0, SHARPER).a + 0.5 * texture(noise_map, uv * 13.0, SHARPER).a;
    thick += 0.15 * (wisps - 0.75);
#else
    float bright = 1.1;
#endif
    vec3 cloud = mix(cloud_shade, cloud_light.rgb, clamp(bright - (thick - edge) / core, 0.0, 1.0));
    colour = vec4(mix(sky, cloud, smoothstep(0.0, 0.1, thick - edge) * cloud_light.a), 1.0);
}
#endif
