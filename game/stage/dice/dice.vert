#version 330
// One square for each piece: around its body, or around its shadow.

uniform vec2 window;
uniform vec3 place;
uniform vec3 eye;
uniform int shadows;

in vec2 in_corner;
in vec3 in_centre, in_row0, in_row1, in_row2, in_body, in_ink, in_cut;
in vec4 in_faces;

out vec3 offset;  // From the piece's centre to a point on this pixel's ray.
flat out mat3 inward;  // From the table's axes to the piece's own.
flat out vec3 body, ink, cut;
flat out ivec4 faces;
flat out float height, pixel;

const vec3 LAMP = normalize(vec3(-0.24, 0.17, 0.95));  // As in dice.frag.

void main() {
    vec3 up = vec3(0.0, eye.z, -eye.y);
    float zoom = 1.0 + 0.07 * max(in_centre.z - 1.0, 0.0);
    vec3 point;
    if (shadows == 1) {
        offset = vec3(in_corner * 1.9, 0.0) - LAMP * in_centre.z / LAMP.z;
        point = in_centre + offset;
    } else {
        offset = (vec3(in_corner.x, 0.0, 0.0) + up * in_corner.y) * 1.4;
        point = in_centre + offset * zoom;
    }
    // Between ticks the rows are blends of two rotations, and so a little short.
    inward = mat3(normalize(in_row0), normalize(in_row1), normalize(in_row2));
    body = pow(in_body, vec3(2.2));
    ink = pow(in_ink, vec3(2.2));
    cut = in_cut;
    faces = ivec4(in_faces + 0.5);
    height = in_centre.z;
    pixel = 1.0 / (place.z * zoom);
    vec2 at = place.xy + vec2(point.x, dot(point, up)) * place.z;
    gl_Position = vec4(at / window * 2.0 - 1.0, 0.0, 1.0);
}
