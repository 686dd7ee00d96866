#version 330
// The finished cab, copied over the world. Corners are fractions of the canvas from its top left.
in vec2 corner;
out vec2 uv;

void main() {
    uv = vec2(corner.x, 1.0 - corner.y);
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
