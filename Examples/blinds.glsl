// Slats that turn one after another, with the next picture on their backs.
uniform float slats; // = 9.0
uniform vec3 behind; // = vec3(0.0)

vec4 transition(vec2 uv) {
    float slat = floor(uv.x * slats);
    float turn = smoothstep(0.0, 0.5, progress - 0.5 * slat / slats);
    float width = abs(cos(3.14159 * turn));
    float across = (fract(uv.x * slats) - 0.5) / max(width, 0.001);
    if (abs(across) > 0.5) return vec4(behind, 1.0);

    vec2 place = vec2((slat + 0.5 + across) / slats, uv.y);
    vec4 face = turn < 0.5 ? getFromColor(place) : getToColor(place);
    return vec4(face.rgb * (0.6 + 0.4 * width), face.a);
}
