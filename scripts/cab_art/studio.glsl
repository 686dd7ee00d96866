// The passes of the cab studio. Each is compiled with its name defined, and VERTEX or FRAGMENT.
uniform vec4 materials[MATERIAL_ROWS];
uniform vec3 lens; // where straight ahead is, and the focal length, in pixels
uniform sampler2D windows, letters, positions, normals, lights;
uniform sampler3D static_;
const int WOOD = 1, CAST = 2, BRUSHED = 3, PERFORATED = 4, GRAINED = 5;

float noise(vec3 at) {
    vec3 cell = floor(at), within = at - cell;
    return texture(static_, (cell + within * within * (3.0 - 2.0 * within) + 0.5) / 64.0).r;
}

float clouds(vec3 at) {
    return 0.5 * noise(at) + 0.27 * noise(at * 2.3 + 7.0) + 0.15 * noise(at * 5.1) + 0.08 * noise(at * 11.7);
}

vec2 dice(vec2 at) {
    vec3 mixed = fract(at.xyx * vec3(0.1031, 0.1030, 0.0973));
    mixed += dot(mixed, mixed.yzx + 33.33);
    return fract((mixed.xx + mixed.yz) * mixed.zy);
}

#if defined(SOLIDS) || defined(SHADOW)
#ifdef VERTEX
uniform mat4 view;
in vec3 position, normal;
in vec4 rest;
out vec3 at, facing;
out vec4 extra;
void main() {
    at = position, facing = normal, extra = rest;
    gl_Position = view * vec4(position, 1.0);
}
#else
in vec3 at, facing;
in vec4 extra;
layout(location = 0) out vec4 position;
layout(location = 1) out vec4 normal;
void main() {
    vec2 pixel = (lens.xy + vec2(at.x, -at.y) * lens.z / -at.z) / vec2(1920, 1080);
    if (extra.x < -1.5 && at.z < 0.0 && texture(windows, pixel).r > 0.5) discard;
#ifdef SOLIDS
    if (extra.x > -0.5 && texture(letters, extra.xy).r < 0.45) discard;
    int material = int(extra.z + 0.5), grain = int(materials[material * 3 + 2].z);
    vec3 fine = at * (grain == CAST ? 170.0 : 650.0);
    vec3 bump = vec3(noise(fine), noise(fine + 17.0), noise(fine + 39.0)) - 0.5;
    vec3 dents = vec3(noise(at * 9.0), noise(at * 9.0 + 17.0), noise(at * 9.0 + 39.0)) - 0.5;
    bump = bump * (grain == CAST ? 0.17 : grain == GRAINED ? 0.2 : 0.035) + dents * 0.05;
    position = vec4(at, material + 1);
    normal = vec4(normalize(normalize(facing) + bump * float(material > 0)), extra.w);
#endif
}
#endif

#elif defined(VERTEX)
void main() {
    gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1);
}

#elif defined(LIGHT)
// Adds the scattered and the reflected light from a few directions.
uniform sampler2DShadow shadows[BATCH];
uniform mat4 views[BATCH];
uniform vec4 directions[BATCH]; // and strengths
uniform float texel_m, blur, daylight;
out vec4 sum;
void main() {
    vec4 position = texelFetch(positions, ivec2(gl_FragCoord.xy), 0);
    if (position.w == 0.0) discard;
    vec3 n = texelFetch(normals, ivec2(gl_FragCoord.xy), 0).xyz, eye = normalize(-position.xyz);
    float roughness = materials[int(position.w - 0.5) * 3].a + 0.25 * (clouds(position.xyz * 22.0) - 0.5);
    float a2 = pow(max(roughness, 0.26), 4.0);
    vec4 lifted = vec4(position.xyz + n * texel_m * 2.6, 1.0);
    vec2 jitter = (dice(gl_FragCoord.xy + directions[0].xy * 500.0) - 0.5) * blur, total = vec2(0);
#define ADD(i) { \
    vec3 l = directions[i].xyz, h = normalize(l + eye), s = (views[i] * lifted).xyz * 0.5 + 0.5; \
    jitter = vec2(-jitter.y, jitter.x); \
    float lit = texture(shadows[i], s + vec3(jitter, -0.0002)) * max(dot(n, l), 0.0) * directions[i].w; \
    float nh = max(dot(n, h), 0.0), vh = max(dot(eye, h), 0.25), d = nh * nh * (a2 - 1.0) + 1.0; \
    total += lit * vec2(1.0, a2 / (4.0 * d * d * vh * vh) * (1.0 + 6.0 * pow(1.0 - vh, 5.0))); }
    ADD(0) ADD(1) ADD(2) ADD(3)
    sum = vec4(total * (1.0 - daylight), total * daylight);
}

#elif defined(OPENNESS)
// How far each point is from being in a corner.
uniform float scale;
out vec4 open;
void main() {
    vec4 position = texelFetch(positions, ivec2(gl_FragCoord.xy), 0);
    if (position.w == 0.0) discard;
    vec3 n = texelFetch(normals, ivec2(gl_FragCoord.xy), 0).xyz;
    vec2 chance = dice(gl_FragCoord.xy), size = vec2(textureSize(positions, 0));
    float shut = 0.0;
    for (int i = 0; i < 20; i++) {
        float turn = i * 2.4 + chance.x * 6.283, reach = pow((i + chance.y) / 20.0, 2.0) * 130.0 + 1.0;
        vec2 there = clamp(gl_FragCoord.xy + vec2(cos(turn), sin(turn)) * reach * scale, vec2(0), size - 1.0);
        vec4 other = texelFetch(positions, ivec2(there), 0);
        vec3 to = other.xyz - position.xyz;
        shut += min(other.w, 1.0) * max(dot(n, normalize(to + 1e-6)) - 0.12, 0.0) / (1.0 + dot(to, to) * 45.0);
    }
    open = vec4(max(1.0 - shut / 20.0 * 1.9, 0.0));
}

#else
// Paint, wear and dirt, under the light that has been gathered.
uniform sampler2D openness;
uniform vec4 fire;
uniform float bare; // the light on a floor with nothing standing on it
out vec4 colour;

vec3 room(vec3 towards) { // what polished metal sees
    float band = smoothstep(-0.12, 0.1, towards.y) * (1.0 - 0.72 * smoothstep(0.45, 0.8, towards.y));
    float panes = smoothstep(-0.5, 0.1, cos(atan(towards.x, -towards.z) * 3.6));
    return vec3(0.1, 0.09, 0.08) + vec3(0.95, 1.0, 1.08) * band * (0.35 + 0.95 * panes);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 position = texelFetch(positions, pixel, 0), normal = texelFetch(normals, pixel, 0);
    vec4 light = texelFetch(lights, pixel, 0);
    if (position.w < 1.5) {
        colour = vec4(0, 0, 0, position.w * clamp(0.97 - (light.x + light.z) / bare, 0.0, 0.85));
        return;
    }
    int row = int(position.w - 0.5) * 3, grain = int(materials[row + 2].z);
    vec3 at = position.xyz, n = normal.xyz, albedo = materials[row].rgb, eye = normalize(-at);
    float roughness = materials[row].a, metal = materials[row + 1].a, open = texelFetch(openness, pixel, 0).r;
    float wear = materials[row + 2].x, grime = materials[row + 2].y;

    if (grain == WOOD) albedo *= 0.35 + 1.25 * clouds(at * vec3(9, 210, 120) + noise(at * 11.0) * 5.0);
    if (grain == BRUSHED) albedo *= 0.85 + 0.3 * noise(at * vec3(25, 1500, 1500));
    if (grain == PERFORATED) albedo *= 0.45 + 0.55 * smoothstep(0.1, 0.2, length(fract(at.xz * 55.0) - 0.5));
    albedo *= 1.0 + grime * 0.55 * (clouds(at * 6.0) - 0.5) + 0.1 * (noise(at * 800.0) - 0.5);
    float chips = clouds(at * 75.0) * 0.62 + clouds(at * 7.0 + 3.0) * 0.5 + normal.w * 0.2 + wear * 0.16;
    float chipped = smoothstep(0.865, 0.885, chips) * step(0.01, wear) * step(-1.75, at.z);
    for (int i = 0; i < 3; i++) { // scratches, three ways
        vec2 way = vec2(cos(i * 1.1 - 0.6), sin(i * 1.1 - 0.6)), flat_ = vec2(at.x, at.y - at.z);
        float line = noise(vec3(dot(flat_, way) * 16.0, dot(flat_, vec2(-way.y, way.x)) * 1100.0, i * 9));
        chipped += wear * 0.3 * smoothstep(0.9, 0.97, line) * smoothstep(0.5, 0.75, noise(at * 8.0 + i * 5.0));
    }
    albedo = mix(albedo, materials[row + 1].rgb, min(chipped, 1.0) * 0.85);
    float runs = smoothstep(0.55, 0.9, clouds(at * vec3(55, 3.5, 20))) * (1.0 - abs(n.y));
    float dirt = grime * ((1.0 - open) * 2.2 * clouds(at * 30.0) + 0.45 * runs + 0.5 * smoothstep(0.55, 0.8, clouds(at * 13.0)));
    albedo = mix(albedo, albedo * vec3(0.42, 0.34, 0.25) + vec3(0.006, 0.005, 0.003), min(dirt, 0.9));

    // The light is strongest at the desk, and fades to the roof and the far corners.
    vec3 off = (at - vec3((960.0 - lens.x) / lens.z * 0.7, -0.33, -0.85)) * vec3(0.72, 1.25, 0.9);
    float pool = 1.4 / (1.0 + 2.3 * dot(off, off));
    vec3 warm = vec3(1.0, 0.96, 0.89) * pool * (0.2 + 0.8 * open), sky = vec3(0.9, 0.97, 1.1);
    vec3 scattered = warm * (light.x + 0.07 * open) + sky * light.z;
    if (at.z < -1.75) { // out of doors
        pool = 1.0, light = vec4(0.6, 0, 0, 0);
        float clear_of_cab = 0.45 + 0.55 * smoothstep(2.6, 4.6, -at.z);
        scattered = sky * open * clear_of_cab * (0.2 + 0.85 * max(dot(n, vec3(-0.5, 0.82, 0.25)), 0.0));
    }
    vec3 to_fire = fire.xyz - at;
    scattered += vec3(1.0, 0.33, 0.07) * fire.w * open * max(dot(n, normalize(to_fire)), 0.0) / (0.02 + dot(to_fire, to_fire));
    vec3 reflected = warm * light.y + sky * light.w;
    vec3 mirrored = room(reflect(-eye, n)) * open * min(0.25 + light.x * 1.3, 1.0) * sqrt(pool);
    float glancing = pow(1.0 - max(dot(n, eye), 0.0), 4.0), polish = smoothstep(0.55, 0.15, roughness);
    vec3 paint = albedo * scattered + (0.012 + 0.022 * polish) * reflected + mirrored * polish * (0.018 + 0.3 * glancing);
    vec3 bright = albedo * (0.3 * reflected + mix(scattered * 0.6, mirrored * 0.8 + scattered * 0.2, polish));
    vec2 seen = (lens.xy + vec2(at.x, -at.y) * lens.z / -at.z - vec2(960, 700)) / vec2(960, 700);
    float vignette = (1.0 - 0.24 * seen.x * seen.x) * (1.0 - 0.42 * smoothstep(0.25, 0.6, seen.y));
    vec3 lit = mix(paint, bright, metal) * 1.36 * vignette;
    colour = vec4(pow(lit / pow(1.0 + lit * lit, vec3(0.5)), vec3(1.0 / 2.1)), 1.0);
}
#endif
