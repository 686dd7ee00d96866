#version 330
uniform sampler2D picture; // premultiplied
in vec2 uv;
in vec2 on_canvas;
flat in vec3 daylight, roof_light, desk_light, own_light;
flat in float shines;
out vec4 colour;

float pool(vec2 middle, vec2 tightness) {
    vec2 off = (on_canvas - middle) * tightness;
    return 1.0 / (1.0 + dot(off, off));
}

void main() {
    vec3 light = daylight + desk_light * pool(vec2(0.5, 0.9), vec2(1.9, 5.0))
        + roof_light * pool(vec2(0.5, 0.62), vec2(1.7, 1.5));
    vec4 texel = texture(picture, uv);
    // Figures and needles take the instrument lighting, and the dark ground behind them does not.
    float pale = smoothstep(0.2, 0.6, max(texel.r, max(texel.g, texel.b)) / max(texel.a, 0.01));
    vec3 own = own_light * max(pale, shines);
    colour = vec4(texel.rgb * min(max(light, own), 1.15), texel.a);
}
