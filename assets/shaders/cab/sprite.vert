#version 330
// One layer of the cab, as a parallelogram in pixels from the top left.
uniform vec4 place[2]; // middle, half of the top edge; half of the side edge, glow, unused
uniform vec2 canvas;
uniform vec3 ambient, cab_light;
uniform float darkness;
in vec2 corner;
out vec2 uv;
out vec2 on_canvas;
// A software renderer reads these much faster than it reads uniforms.
flat out vec3 daylight, roof_light, desk_light, own_light;
flat out float shines;

const vec3 BULB = vec3(1.0, 0.86, 0.6);

void main() {
    uv = corner * 0.5 + 0.5;
    float glow = place[1].z;
    daylight = ambient, roof_light = cab_light, desk_light = BULB * 0.27 * darkness;
    own_light = glow * mix(BULB, vec3(1.0), glow * glow), shines = step(0.88, glow);
    on_canvas = (place[0].xy + corner.x * place[0].zw + corner.y * place[1].xy) / canvas;
    gl_Position = vec4(on_canvas.x * 2.0 - 1.0, 1.0 - on_canvas.y * 2.0, 0.0, 1.0);
}
