#version 330
// One layer of the cab, as a parallelogram in pixels from the top left.
uniform vec4 place[2]; // middle, half of the top edge; half of the side edge, glow, unused
uniform vec2 canvas;
in vec2 corner;
out vec2 uv;
out vec2 on_canvas;
flat out float glow;

void main() {
    uv = corner * 0.5 + 0.5;
    glow = place[1].z;
    on_canvas = (place[0].xy + corner.x * place[0].zw + corner.y * place[1].xy) / canvas;
    gl_Position = vec4(on_canvas.x * 2.0 - 1.0, 1.0 - on_canvas.y * 2.0, 0.0, 1.0);
}
