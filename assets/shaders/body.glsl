// Cars, many at once. `systems/bodies/paints.py` names the joints and finishes.
#include "surface.glsl"

VARYING vec3 albedo;
flat VARYING vec2 surface;  // gloss and glow
VARYING vec4 grain;  // where to read the noise (or the image), and the strength of dirt and of lumps

#ifdef VERTEX
#include "car.glsl"
in vec3 in_position;
in vec3 in_normal;
in vec3 in_colour;
in vec4 in_kind;  // livery slot, finish, layer, joint
in vec3 in_pivot;

const float REFLECTANCE = 0.66;  // of white paint
const vec3 DUST = vec3(0.12, 0.09, 0.065);
const vec3 SALOON_LIGHT = vec3(1.0, 0.7, 0.36);

vec2 turned(vec2 v, float angle) {
    float c = cos(angle), s = sin(angle);
    return vec2(c * v.x - s * v.y, s * v.x + c * v.y);
}

void move(inout vec3 at, inout vec3 facing) {
    float joint = in_kind.w;
    // The cranks of the two sides are a quarter turn apart.
    float spin = -car_place.w / max(in_pivot.z, 0.1) + (at.y > 0.0 ? 0.0 : 1.5708);
    if (joint == 2.0) {
        at.xz = in_pivot.xz + turned(at.xz - in_pivot.xz, spin);
        facing.xz = turned(facing.xz, spin);
    }
    if (joint == 1.0 || joint == 2.0) {
        float yaw = in_pivot.y == 0.0 ? 0.0 : in_pivot.y > 0.0 ? car_forward.w : car_left.w;
        at.xy += yaw * vec2(-at.y, at.x - in_pivot.y);
    }
    if (joint == 3.0) at.xz += in_pivot.xy * vec2(cos(spin), sin(spin));
    if (joint == 4.0) at.xz -= (1.0 - car_state.x) * in_pivot.yz * vec2(at.x, 1.0);
    if (joint == 4.0 && car_state.x < in_pivot.x) at = vec3(0.0);
    if (joint == 5.0) at -= in_pivot * (1.0 - car_state.y);
    if (joint == 6.0) at.x += in_pivot.x * max(car_state.z * sign(at.y), 0.0);
    float lamp = at.x > 0.0 ? car_ends.x : car_ends.y;
    if (joint == 7.0 && lamp >= 0.0 || joint == 8.0 && lamp <= 0.0) at = vec3(0.0);
    if (joint == 9.0 && fract(in_pivot.x * (car_state.w + 3.0) * 7.3) > 0.4) at = vec3(0.0);
}

void main() {
    vec3 at = in_position, facing = in_normal;
    move(at, facing);
    vec3 normal = car_turned(facing);
    float open = car_daylight(at.x);
    expose(car_place.xyz + car_turned(at), normal, open);
    gl_Position = layered(position, in_kind.z);
#ifndef SHADOW_PASS
    float finish = in_kind.y, dark = max(NIGHT, 1.0 - open);
    vec4 paint = worn(in_kind.x);  // its alpha is how dirty the car is
    albedo = REFLECTANCE * linear(in_colour * paint.rgb);
    float dirt = finish < 1.5 ? paint.a : 0.0;
    albedo = mix(albedo, DUST, dirt * (0.08 + 0.3 * ramp(2.2, 0.4, at.z)));
    albedo = mix(albedo, vec3(0.8), SNOW * ramp(0.6, 0.9, normal.z) * step(2.5, at.z) * 0.8);
    surface = vec2(finish == 1.0 ? 0.35 : finish > 1.5 && finish < 5.5 ? 0.9 : 0.06, 0.0);
    float lamp = facing.x > 0.0 ? car_ends.x : car_ends.y;
    if (finish == 3.0) {
        albedo = mix(albedo, SALOON_LIGHT * in_colour.g * 2.3, dark * dark);
        surface.y = dark * dark;
    }
    if (finish == 4.0 && lamp > 0.1) { albedo = HEADLIGHT_COLOUR; surface.y = 3.0 * lamp; }
    if (finish == 5.0 && lamp < 0.0) { albedo = vec3(1.0, 0.02, 0.01); surface.y = 1.5; }
#ifdef TEXTURED
    grain = vec4(in_pivot.xy, 0.0, 0.0);
#else
    // Dirt runs down the sides in streaks.
    vec2 streaks = vec2(at.x + at.y, 0.12 * at.z + abs(facing.z) * at.y) * 0.07;
    grain = vec4((finish == 6.0 ? at.xy * 0.3 : streaks) + car_state.w * 0.37, dirt, finish == 6.0);
#endif
#endif
}
#endif

#ifdef FRAGMENT
uniform sampler2D image;
uniform sampler2D noise_map;
out vec4 colour;

void main() {
#ifndef SHADOW_PASS
    vec3 tint = albedo;
#if defined(TEXTURED)
    vec4 texel = texture(image, grain.xy);
    if (texel.a < 0.5) discard;
    tint *= linear(texel.rgb);
#elif defined(FINE)
    vec4 noise = texture(noise_map, grain.xy);
    tint *= max(1.0 + (noise.g + noise.b - 1.0) * (0.7 * grain.z + 2.6 * grain.w), 0.1);
#endif
    colour = vec4(lit(tint, surface.x, surface.y), 1.0);
#endif
}
#endif
