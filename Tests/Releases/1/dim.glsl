uniform float gain; // = 0.5
vec4 effect(vec2 uv) { return vec4(gain * getColor(uv).rgb, 1.0); }
