#version 330
// Follows each pixel's ray to a solid with rounded edges. Colours are linear until the end.

uniform vec4 planes[70];
uniform vec3 ups[70];
uniform vec3 eye;
uniform int shadows, finish;
uniform float opacity, settled;
uniform sampler2D marks, picture;

in vec3 offset;
flat in mat3 inward;
flat in vec3 body, ink;
flat in vec3 cut;  // The bevel, the reach of a mark, and whether it is a coin.
flat in ivec4 faces;  // The first plane, their count, the first mark, and the piece's number.
flat in float height, pixel;

out vec4 colour;

const vec3 LIGHT = normalize(vec3(-0.36, 0.42, 0.84));
// Shadows fall from higher up, or a piece at rest would seem to hover.
const vec3 LAMP = normalize(vec3(-0.24, 0.17, 0.95));
const float CELL = 192.0;
const int COLUMNS = 10;
const int PEARL = 1, MARBLE = 2, GLITTER = 3, TRANSLUCENT = 4;

bool coin() { return cut.z > 0.5; }

// The outward direction at a point, and its distance from the surface.
vec4 surface(vec3 p) {
    vec3 normal = vec3(0.0, 0.0, 1e-9);
    float sum = 0.0;
    int count = coin() ? 2 : faces.y;
    for (int i = 0; i < count; i++) {
        vec4 plane = planes[faces.x + i];
        float past = max(dot(plane.xyz, p) - plane.w + cut.x, 0.0);
        normal += plane.xyz * past;
        sum += past * past;
    }
    if (coin()) {
        float past = max(length(p.xy) - 1.0 + cut.x, 0.0);
        normal.xy += p.xy * past;
        sum += past * past;
    }
    float size = sqrt(sum);
    return vec4(normal / max(size, 1e-6), size - cut.x);
}

// Where a ray enters and leaves the sharp solid grown by a margin, and the face that it leaves by.
vec3 span(vec3 from, vec3 ray, float margin) {
    vec3 found = vec3(-99.0, 99.0, 0.0);
    for (int i = 0; i < faces.y; i++) {
        vec4 plane = planes[faces.x + i];
        float slope = dot(plane.xyz, ray) + 1e-7;
        float t = (plane.w + margin - dot(plane.xyz, from)) / slope;
        if (slope < 0.0) found.x = max(found.x, t);
        else if (t < found.y) found.yz = vec2(t, float(i));
    }
    return found;
}

// How far along a ray it comes nearest to the solid, and how near: Newton's steps, kept in bounds.
vec2 trace(vec3 from, vec3 ray, vec2 bounds) {
    float t = bounds.x;
    vec2 best = vec2(t, 9.0);
    for (int i = 0; i < 8 && best.y > 0.001; i++) {
        vec4 here = surface(from + ray * t);
        float slope = dot(here.xyz, ray);
        if (here.w < best.y) best = vec2(t, here.w);
        if (slope < 0.0) bounds.x = t; else bounds.y = t;
        float middle = (bounds.x + bounds.y) / 2.0;
        t = slope < 0.0 ? min(t - here.w / slope, middle) : middle;
    }
    return best;
}

vec3 hash(vec3 p) {
    p = fract(p * vec3(0.1031, 0.1030, 0.0973));
    p += dot(p, p.yxz + 33.33);
    return fract((p.xxy + p.yxx) * p.zyx);
}

// A smooth swirl from about -1 to 1, different in each piece.
float swirl(vec3 p) {
    p += float(faces.w) * 2.7;
    p += 0.60 * sin(p.yzx * 1.7 + 1.0);
    p += 0.28 * sin(p.zxy * 3.9 + 2.0);
    p += 0.11 * sin(p.yzx * 8.3);
    return sin(p.x * 1.9 + p.y * 1.3 + p.z * 1.6);
}

// A point of a face, from -1 to 1 across its mark.
vec2 on_face(int face, vec3 p) {
    vec3 up = ups[faces.x + face];
    return vec2(dot(p, cross(up, planes[faces.x + face].xyz)), dot(p, up)) / cut.y;
}

float mark(int face, vec2 at, float blur) {
    int cell = faces.z + face;
    vec2 inside = clamp(vec2(at.x, -at.y), -0.98, 0.98) * 0.5 + 0.5;
    float level = log2(pixel * CELL / (2.0 * cut.y)) - 0.4;
    vec2 spot = (vec2(cell % COLUMNS, cell / COLUMNS) + inside) / float(COLUMNS);
    return textureLod(marks, spot, max(level, blur)).r;
}

vec4 shadow() {
    // A smaller solid with a wide soft edge, which spreads as the piece rises.
    float blur = 0.36 + 0.05 * min(height, 3.0);
    vec3 from = inward * offset / 0.84, ray = inward * LAMP;
    vec2 bounds = span(from, ray, blur).xy;
    float thrown = 0.0;
    if (bounds.x < bounds.y) thrown = 1.0 - smoothstep(0.0, blur, trace(from, ray, bounds).y);
    float contact = 1.0 - smoothstep(-0.2, 0.3, surface(inward * offset).w);
    float dark = 1.0 - (1.0 - thrown * 0.5 / (1.0 + 0.12 * height * height)) * (1.0 - contact * 0.5);
    if (finish == TRANSLUCENT && !coin()) return vec4(sqrt(body) * thrown * 0.13, dark * 0.7);
    return vec4(0.0, 0.0, 0.0, dark);
}

vec3 metal(vec3 p, vec3 normal, int face, vec2 at) {
    float raised = 0.6, groove = 0.0;
    if (abs(normal.z) > 0.6) {
        vec2 nudge = vec2(max(0.02, pixel * 0.7), 0.0);
        vec2 slope = vec2(mark(face, at + nudge, 1.0) - mark(face, at - nudge, 1.0),
                          mark(face, at + nudge.yx, 1.0) - mark(face, at - nudge.yx, 1.0));
        vec3 up = ups[faces.x + face];
        normal -= 0.8 * (slope.x * cross(up, planes[faces.x + face].xyz) + slope.y * up);
        raised = mark(face, at, 0.0);
        groove = mark(face, at, 3.6) * (1.0 - raised);
    } else {
        raised += 0.4 * sin(atan(p.y, p.x) * 48.0);
    }
    vec3 n = normalize(normal) * inward, across = p * inward;
    float lit = max(dot(n, LIGHT), 0.0);
    float sheen = 0.5 + 0.5 * cos(3.2 * (across.y * 0.6 - across.x * 0.7) - 1.2 + 5.0 * n.y);
    vec3 base = mix(body * mix(vec3(1.0), body, 0.5) * 0.56, body * 1.08, raised);
    float glint = pow(max(dot(n, normalize(LIGHT + eye + vec3(-0.5, 0.6, 0.0))), 0.0), 24.0);
    return base * (0.14 + 0.7 * lit * lit + 0.5 * sheen) * (1.0 - groove) + sqrt(body) * glint * 0.5;
}

// The colour of the resin at a point, before it is lit.
vec3 resin(vec3 p, vec3 n, vec3 ray) {
    if (finish == PEARL) {
        float cloud = swirl(p * 1.1 + n * 0.7) * 0.5 + 0.5;
        vec3 lustre = 0.62 + 0.2 * cos(6.28 * (cloud * 0.7 + n.z + vec3(0.0, 0.33, 0.67)));
        return mix(body * 0.8, mix(sqrt(body), lustre, 0.35), cloud * cloud * 0.62);
    }
    if (finish == MARBLE) {
        float band = swirl(p * 1.2), vein = 1.0 - smoothstep(0.0, 0.2 + pixel * 3.0, abs(band));
        vec3 stone = body * (0.72 + 0.42 * swirl(p * 2.3 + 5.0));
        return mix(stone, mix(body, vec3(0.9), 0.5), vein * (0.55 + 0.35 * swirl(p + 9.0)));
    }
    if (finish == GLITTER) {
        vec3 grid = p * 17.0 + 40.3, flake = hash(floor(grid));
        float speck = 1.0 - smoothstep(0.2, 0.56, length(fract(grid) - 0.5));
        float flash = pow(0.5 + 0.5 * sin(dot(flake - 0.5, ray) * 16.0 + flake.x * 40.0), 4.0);
        return body * 0.66 + mix(sqrt(body), vec3(1.0, 0.9, 0.7), flash) * speck * (0.07 + 0.6 * flash);
    }
    if (finish == TRANSLUCENT) {
        vec3 bent = refract(ray, normalize(inward * n), 0.8), far = span(p, bent, 0.0);
        int back = int(far.z);
        float glow = 0.5 - 0.5 * dot(planes[faces.x + back].xyz * inward, vec3(-0.7, 0.7, 0.2));
        float ghost = mark(back, on_face(back, p + bent * far.y), 2.0);
        vec3 deep = mix(sqrt(body), body, smoothstep(0.0, 1.1, far.y));
        return deep * (0.3 + 1.1 * glow * glow) + ink * sqrt(body) * ghost * 0.12;
    }
    return body;
}

vec4 solid() {
    vec3 from = inward * offset, ray = inward * -eye;
    vec2 bounds = span(from, ray, pixel).xy;
    if (bounds.x >= bounds.y) return vec4(0.0);
    vec2 hit = trace(from, ray, bounds);
    float cover = clamp(1.0 - hit.y / pixel, 0.0, 1.0);
    if (cover <= 0.0) return vec4(0.0);

    vec3 p = from + ray * hit.x, normal = normalize(surface(p).xyz), n = normal * inward;
    int face = 0;
    float flatness = -1.0;
    for (int i = 0; i < (coin() ? 2 : faces.y); i++) {
        float along = dot(planes[faces.x + i].xyz, normal);
        if (along > flatness) { flatness = along; face = i; }
    }
    vec2 at = on_face(face, p);
    if (coin()) return vec4(pow(metal(p, normal, face, at), vec3(1.0 / 2.2)), 1.0) * cover;

    vec2 spot = vec2(at.x, -at.y) * cut.y / max(cut.y, 0.7) * 0.5 + 0.5;
    vec4 decal = textureLod(picture, spot, log2(pixel * 150.0)) * smoothstep(0.96, 0.995, flatness);
    vec3 base = pow(pow(resin(p, n, ray), vec3(1.0 / 2.2)) * (1.0 - decal.a) + decal.rgb, vec3(2.2));

    // At rest the other faces nudge back, so that the result is read at a glance. A d4 has no top.
    float aside = faces.y == 4 ? 0.0 : settled * (1.0 - smoothstep(0.8, 0.99, n.z));
    float paint = mark(face, at, 0.0);
    if (faces.y == 4) paint *= 1.0 - 0.7 * settled * (1.0 - smoothstep(0.2, 0.3, (p * inward).z));
    vec2 to_light = normalize(on_face(face, inward * LIGHT) + 1e-4) * 0.028 / cut.y;
    float sunk = 1.0 - 0.5 * (1.0 - mark(face, at + to_light, 1.5));
    float halo = mark(face, at, 3.7) * (1.0 - aside * 0.7);
    base = ink.g > 0.2 ? base * (1.0 - 0.75 * halo) : mix(base, vec3(1.0), 0.15 * halo);
    base = mix(base, ink * sunk * 1.06, paint * (1.0 - 0.8 * aside));

    vec3 across = p * inward;
    float lit = max(dot(n, normalize(LIGHT * 5.0 - across)), 0.0);
    float light = 0.17 + 0.13 * n.z + 0.82 * lit + 0.12 * max(dot(n, vec3(0.7, -0.7, 0.1)), 0.0);
    if (faces.y == 4) light += 0.36;
    float alpha = 1.0;
    if (finish == TRANSLUCENT) {
        light = 0.45 + 0.6 * light;
        alpha = mix(0.95 - 0.17 * smoothstep(0.97, 1.0, flatness), 1.0, max(paint, decal.a));
    }
    float edge = 1.0 - smoothstep(0.985, 1.0, flatness);
    float facing = max(dot(n, normalize(LIGHT + eye + vec3(-0.5, 0.75, -0.2) - across * 0.25)), 0.0);
    float gloss = pow(facing, 40.0) * (0.09 + 0.45 * edge) + pow(facing, 5.0) * (0.012 + 0.07 * edge);
    float rim = pow(1.0 - max(dot(n, eye), 0.0), 3.0) * 0.06;
    vec3 lit_colour = base * light * (1.0 - 0.2 * aside) + gloss + rim * sqrt(body);
    return vec4(pow(lit_colour, vec3(1.0 / 2.2)), 1.0) * alpha * cover;
}

void main() {
    colour = (shadows == 1 ? shadow() : solid()) * opacity;
}
