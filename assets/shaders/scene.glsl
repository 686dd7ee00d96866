// What every program knows about the frame; `systems/render/scene.py` fills it.
// Positions are relative to the eye, and colours are linear light.
layout(std140) uniform Scene {
    mat4 view_projection;
    mat4 near_shadow;
    mat4 far_shadow;
    vec4 scene_source;
    vec4 scene_direct;
    vec4 scene_ambient;
    vec4 scene_zenith;
    vec4 scene_horizon;
    vec4 scene_glow;
    vec4 scene_sun;
    vec4 scene_eye;
    vec4 scene_lamp;
    vec4 scene_beam;
    vec4 scene_right;
    vec4 scene_up;
    vec4 scene_wind;
};

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

// Without anisotropic filtering, the ground is kept from blurring by reading a finer mipmap.
#ifdef SOFTWARE
#define SHARPER -1.3
#else
#define SHARPER 0.0
#endif

// A software rasteriser takes five times as long to read a uniform for a pixel as to read an
// output of the vertex shader. So there the figures are handed on, and the linker drops the unused.
#ifdef SOFTWARE
flat VARYING vec4 handed_source, handed_direct, handed_ambient, handed_zenith, handed_horizon, handed_glow;
flat VARYING vec4 handed_sun, handed_eye, handed_lamp, handed_beam, handed_right, handed_up, handed_wind;
#endif
#if defined(SOFTWARE) && defined(FRAGMENT)
#define SCENE(name) handed_##name
#else
#define SCENE(name) scene_##name
#endif
#if defined(SOFTWARE) && defined(VERTEX)
void own_main();
void main() {
    handed_source = scene_source;
    handed_direct = scene_direct;
    handed_ambient = scene_ambient;
    handed_zenith = scene_zenith;
    handed_horizon = scene_horizon;
    handed_glow = scene_glow;
    handed_sun = scene_sun;
    handed_eye = scene_eye;
    handed_lamp = scene_lamp;
    handed_beam = scene_beam;
    handed_right = scene_right;
    handed_up = scene_up;
    handed_wind = scene_wind;
    own_main();
}
#define main own_main
#endif

#define TO_LIGHT SCENE(source).xyz  // the sun by day and the moon by night
#define NIGHT SCENE(source).w
#define SUN_LIGHT SCENE(direct).rgb
#define CLOUD SCENE(direct).w
#define AMBIENT SCENE(ambient).rgb
#define WET SCENE(ambient).w
#define ZENITH SCENE(zenith).rgb
#define SNOW SCENE(zenith).w
#define HORIZON SCENE(horizon).rgb
#define HAZE_PER_M SCENE(horizon).w
#define SUN_GLOW SCENE(glow).rgb
#define TIME SCENE(glow).w
#define TO_SUN SCENE(sun).xyz
#define PIXELS_PER_RAD SCENE(sun).w
#define EYE SCENE(eye).xyz  // x and y wrap every 8192 m
#define IN_TUNNEL SCENE(eye).w
#define HEADLIGHT_AT SCENE(lamp).xyz
#define HEADLIGHT SCENE(lamp).w
#define HEADLIGHT_AIM SCENE(beam).xyz
#define RIGHT SCENE(right).xyz
#define UP SCENE(up).xyz
#define WIND SCENE(wind).xy
#define CLOUD_SHIFT SCENE(wind).zw

// Gamma is taken to be 2, which costs one instruction each way.
vec3 linear(vec3 colour) { return colour * colour; }

float ramp(float low, float high, float value) {
    return clamp((value - low) / (high - low), 0.0, 1.0);
}
