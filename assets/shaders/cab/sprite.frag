#version 330
uniform sampler2D picture; // premultiplied
uniform vec3 ambient;
uniform vec3 cab_light;
uniform float darkness;
in vec2 uv;
in vec2 on_canvas;
flat in float glow;
out vec4 colour;

const vec3 BULB = vec3(1.0, 0.86, 0.6);

float pool(vec2 middle, vec2 tightness) {
    vec2 off = (on_canvas - middle) * tightness;
    return 1.0 / (1.0 + dot(off, off));
}

void main() {
    vec3 spill = BULB * 0.13 * darkness * pool(vec2(0.5, 0.74), vec2(3.2, 6.0));
    vec3 light = ambient + spill + cab_light * pool(vec2(0.5, 0.62), vec2(1.7, 1.5));
    vec3 own = glow * mix(BULB, vec3(1.0), glow * glow);
    vec4 texel = texture(picture, uv);
    colour = vec4(texel.rgb * min(max(light, own), 1.15), texel.a);
}
