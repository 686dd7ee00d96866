// Plumes of exhaust and steam. A puff's place follows from its age, so nothing is stored.
#include "lighting.glsl"

#ifdef VERTEX
uniform float clock;
in vec3 in_puff;    // corner, and its share of the way through the cycle
in vec4 in_source;  // where it leaves, and its first radius
in vec4 in_jet;     // how far it is blown out, and its last radius
in vec4 in_drift;   // of the air past the car, in m/s, and the puff's life in seconds
in vec4 in_look;    // brightness, opacity, daylight, and a number of its own
out vec2 corner;
flat out vec4 tint;
flat out vec3 lumps;

void main() {
    float cycle = clock / in_drift.w + in_puff.z + in_look.w * 0.618;
    float age = fract(cycle);
    vec3 chance = fract(sin(floor(cycle) + in_puff.z * 91.7 + vec3(0.0, 1.3, 2.9)) * 437.585);
    float risen = 1.0 - (1.0 - age) * (1.0 - age) * (1.0 - age);
    float radius = mix(in_source.w, in_jet.w, 0.7 * age + 0.3 * risen) * (0.75 + 0.5 * chance.x);
    // A puff leaves with the car's own speed, and is then left behind.
    vec3 at = in_source.xyz + in_jet.xyz * (0.7 * risen + 0.3 * age)
        + in_drift.xyz * in_drift.w * age * (0.25 + 0.75 * age) + (chance.zyx - 0.5) * 1.5 * radius * risen;
    float seen = ramp(0.0, 0.03, age) * (1.0 - age) * ramp(1.5, 4.0, length(at) / radius);
    vec3 light = (AMBIENT + SUN_LIGHT * (0.22 + 0.36 * chance.y)) * in_look.z + 0.004;
    tint = vec4(fogged(light * in_look.x, at, in_look.z), in_look.y * seen);
    corner = in_puff.xy;
    lumps = chance * 6.283 + age * 2.0;
    at += (RIGHT * corner.x + UP * corner.y) * radius * step(0.004, tint.a);
    gl_Position = view_projection * vec4(at, 1.0);
}
#endif

#ifdef FRAGMENT
in vec2 corner;
flat in vec4 tint;
flat in vec3 lumps;
out vec4 colour;

void main() {
    float body = max(1.0 - dot(corner, corner), 0.0);
#ifdef FINE
    vec2 waves = sin(corner * 4.0 + lumps.xy + 1.5 * sin(corner.yx * 3.0 + lumps.z));
    body *= 0.85 + 0.2 * (waves.x + waves.y);
    // Thick steam has firm billows, and thin smoke none.
    float cover = mix(body * body * 1.5, smoothstep(0.1, 0.55, body), min(tint.a * 1.6, 1.0));
#else
    float cover = body * body;
#endif
    colour = vec4(tint.rgb * (0.97 + 0.2 * corner.y), min(tint.a * cover, 1.0));
}
#endif
