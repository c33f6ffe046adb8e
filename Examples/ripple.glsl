// Rings that run outwards, as on a pond.
uniform vec2 center; // = vec2(0.5, 0.5)
uniform float height; // = 6.0 pixels
uniform float wavelength; // = 60.0 pixels

vec4 effect(vec2 uv) {
    vec2 away = (uv - center) * resolution;
    float reach = max(length(away), 1.0);
    float wave = sin(6.2832 * (reach / wavelength - time));
    return getColor(uv + height * wave * away / reach / resolution);
}
