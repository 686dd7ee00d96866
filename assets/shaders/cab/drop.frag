#version 330
uniform vec3 sky;
uniform float snow;
in vec2 within;
out vec4 colour;

void main() {
    // A drop hangs heavier below, and as a lens shows the ground above and the sky beneath.
    vec2 at = vec2(within.x * (1.15 - 0.15 * within.y), within.y);
    float radius = length(at);
    float cover = 1.0 - smoothstep(0.78, 1.0, radius);
    float bright = smoothstep(-0.35, 0.65, at.y) * (1.0 - 0.75 * smoothstep(0.62, 0.95, radius));
    float glint = 1.0 - smoothstep(0.05, 0.3, length(at - vec2(-0.28, -0.34)));
    vec4 water = vec4(sky * (0.3 + 0.7 * bright + 0.6 * glint), 1.0) * 0.55 * cover;
    vec4 flake = vec4(sky * 1.05, 1.0) * 0.85 * (1.0 - smoothstep(0.25, 1.0, radius));
    colour = mix(water, flake, snow);
}
