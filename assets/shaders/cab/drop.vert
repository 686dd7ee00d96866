#version 330
// Raindrops and snowflakes on the glass.
uniform vec2 canvas;
in vec4 drop; // x, y and radius in pixels; how far it is drawn out downwards
out vec2 within;

const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(-1, 1), vec2(1, -1), vec2(1, 1));

void main() {
    within = CORNERS[gl_VertexID % 6];
    vec2 at = (drop.xy + within * drop.z * vec2(1.0, drop.w)) / canvas;
    gl_Position = vec4(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0);
}
