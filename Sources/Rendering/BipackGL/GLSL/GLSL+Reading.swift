extension GLSL {
    /// Places count texels from the first one's centre. A region is its first texel and its last.
    static let reading = """
        // The pixel that is being drawn, as whole numbers from (0, 0).
        vec2 here;

        float unit(float value) { return clamp(value, 0.0, 1.0); }
        vec3 unit(vec3 color) { return clamp(color, 0.0, 1.0); }
        vec4 plain(vec4 value) { return value; }
        vec4 item(sampler2D list, int index) { return texelFetch(list, ivec2(index & 4095, index >> 12), 0); }
        vec4 whole(sampler2D picture) { return vec4(0.0, 0.0, vec2(textureSize(picture, 0) - 1)); }
        vec4 fetch(sampler2D picture) { return texelFetch(picture, ivec2(here), 0); }

        vec4 at(sampler2D picture, vec4 region, vec2 place) {
            return texelFetch(picture, ivec2(clamp(place, region.xy, region.zw)), 0);
        }

        vec4 at(sampler2D picture, vec2 place) { return at(picture, whole(picture), place); }

        // By hand, since a device's own interpolation may have as few as eight bits.
        vec4 between(sampler2D picture, vec4 region, vec2 place) {
            vec2 held = clamp(place, region.xy, region.zw);
            vec2 corner = floor(held);
            vec2 part = held - corner;
            vec4 upper = mix(at(picture, region, corner), at(picture, region, corner + vec2(1, 0)), part.x);
            vec4 lower = mix(at(picture, region, corner + vec2(0, 1)), at(picture, region, corner + 1.0), part.x);
            return mix(upper, lower, part.y);
        }

        vec4 between(sampler2D picture, vec2 place) { return between(picture, whole(picture), place); }
        vec4 copied(sampler2D picture, vec4 region, vec2 first) { return at(picture, region, first + here); }
        vec4 flipped(sampler2D picture) { return at(picture, vec2(here.x, whole(picture).w - here.y)); }
        vec4 warped(sampler2D picture, mat3x2 places) { return between(picture, places * vec3(here, 1)); }

        vec4 enlarged(sampler2D picture, vec4 region, vec2 first, vec2 steps) {
            return between(picture, region, first + here * steps);
        }

        vec4 filtered(sampler2D picture, vec4 region, vec2 origin, vec2 axis, sampler2D taps, int count) {
            int fours = count / 4;
            int entry = int(dot(here, axis)) * (fours + 1);
            vec2 place = origin + here * (1.0 - axis) + item(taps, entry).x * axis;
            vec4 sum = vec4(0);
            for (int four = 1; four <= fours; four++, place += 4.0 * axis) {
                sum += mat4(
                    at(picture, region, place), at(picture, region, place + axis),
                    at(picture, region, place + 2.0 * axis), at(picture, region, place + 3.0 * axis)
                ) * item(taps, entry + four);
            }
            return sum;
        }

        vec4 channel(vec4 texel, vec4 weights, float offset) { return vec4(dot(texel, weights) + offset); }
        vec4 joined(vec4 a, vec4 b, vec4 c, vec4 alpha) { return vec4(a.x, b.x, c.x, alpha.x); }
        vec4 gray(vec4 value) { return vec4(vec3(unit(value.x)), 1); }
        """
}
