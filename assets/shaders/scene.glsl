// What every program knows about the frame; `systems/render/scene.py` fills it.
// Positions are relative to the eye, and colours are linear light.
layout(std140, row_major) uniform Scene {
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

#define TO_LIGHT scene_source.xyz  // the sun by day and the moon by night
#define NIGHT scene_source.w
#define SUN_LIGHT scene_direct.rgb
#define CLOUD scene_direct.w
#define AMBIENT scene_ambient.rgb
#define WET scene_ambient.w
#define ZENITH scene_zenith.rgb
#define SNOW scene_zenith.w
#define HORIZON scene_horizon.rgb
#define HAZE_PER_M scene_horizon.w
#define SUN_GLOW scene_glow.rgb
#define TIME scene_glow.w
#define TO_SUN scene_sun.xyz
#define PIXELS_PER_RAD scene_sun.w
#define EYE scene_eye.xyz  // x and y wrap every 8192 m
#define IN_TUNNEL scene_eye.w
#define HEADLIGHT_AT scene_lamp.xyz
#define HEADLIGHT scene_lamp.w
#define HEADLIGHT_AIM scene_beam.xyz
#define RIGHT scene_right.xyz
#define UP scene_up.xyz
#define WIND scene_wind.xy
#define CLOUD_SHIFT scene_wind.zw

// Gamma is taken to be 2, which costs one instruction each way.
vec3 linear(vec3 colour) { return colour * colour; }

float ramp(float low, float high, float value) {
    return clamp((value - low) / (high - low), 0.0, 1.0);
}
