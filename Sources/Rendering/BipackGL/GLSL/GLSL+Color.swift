extension GLSL {
    static let color = """
        vec4 straight(vec4 color) { return vec4(color.a > 1e-4 ? color.rgb / color.a : vec3(0), color.a); }
        vec4 showAlpha(vec4 color) { return vec4(color.aaa, 1); }
        vec4 faded(vec4 color, float opacity) { return color * opacity; }
        vec4 less(vec4 a, vec4 b) { return a - b; }
        vec4 remapped(vec4 value, vec2 line) { return clamp(value * line.x + line.y, 0.0, 1.0); }

        // For the result of a user's shader, which may be any value. NaN fails the comparison, and so becomes 0.
        vec4 premultiplied(vec4 color) {
            vec4 held = min(mix(vec4(0), color, greaterThan(color, vec4(0))), 1.0);
            return vec4(held.rgb * held.a, held.a);
        }

        vec4 matted(vec4 color, vec4 matte, bool isInverted, bool isPremultiplied) {
            float kept = unit(isInverted ? 1.0 - matte.x : matte.x);
            return color * vec4(vec3(isPremultiplied ? 1.0 : kept), kept);
        }

        vec4 withAlpha(vec4 color, vec4 alpha, vec4 surroundings, vec2 bleed) {
            vec4 bled = clamp(color, 0.0, max(color.a, 0.0)) + bleed.x * unit(1.0 - color.a / bleed.y) * surroundings;
            return unit(alpha.x) * vec4(unit(straight(bled).rgb), 1);
        }

        vec4 coveringGlow(vec4 color) { return vec4(color.rgb, max(max(color.r, color.g), max(color.b, color.a))); }
        vec4 withAlphaOf(vec4 color, vec4 other) { return vec4(color.rgb, other.a); }

        vec4 multiplied(vec4 color) { return vec4(color.rgb * color.a, color.a); }

        // This and the lookups take and give straight colours.
        vec4 transformed(vec4 color, mat3 matrix, vec3 offset, vec2 limits) {
            return vec4(clamp(color.rgb * matrix + offset, limits.x, limits.y), color.a);
        }

        vec4 vignetted(vec4 color, mat3x2 places, float amount) {
            return vec4(color.rgb * (1.0 - amount * smoothstep(0.35, 1.1, length(places * vec3(here, 1)))), color.a);
        }

        // The axis is a gain and an offset for each channel.
        ivec3 cellOf(vec3 color, int size, mat3 axis, out vec3 part) {
            vec3 place = clamp(color * axis[0] + axis[1], 0.0, float(size - 1));
            ivec3 cell = min(ivec3(place), size - 2);
            part = place - vec3(cell);
            return cell;
        }

        vec3 inCurves(vec3 color, sampler2D list, int size, mat3 axis) {
            vec3 part;
            ivec3 cell = cellOf(color, size, axis, part);
            vec3 below = vec3(item(list, cell.r).r, item(list, cell.g).g, item(list, cell.b).b);
            vec3 above = vec3(item(list, cell.r + 1).r, item(list, cell.g + 1).g, item(list, cell.b + 1).b);
            return mix(below, above, part);
        }

        // In the tetrahedron that runs along the axis of the largest part, and then along that of the middle one.
        vec3 inCube(vec3 color, sampler2D list, int size, mat3 axis) {
            vec3 part;
            ivec3 cell = cellOf(color, size, axis, part);
            ivec3 steps = ivec3(1, size, size * size);
            float most = max(part.r, max(part.g, part.b));
            float least = min(part.r, min(part.g, part.b));
            float middle = part.r + part.g + part.b - most - least;
            int start = cell.r + size * (cell.g + size * cell.b);
            int end = start + steps.r + steps.g + steps.b;
            int first = start + (part.r >= most ? steps.r : part.g >= most ? steps.g : steps.b);
            int second = end - (part.b <= least ? steps.b : part.g <= least ? steps.g : steps.r);
            vec4 weights = vec4(1.0 - most, most - middle, middle - least, least);
            return (mat4(item(list, start), item(list, first), item(list, second), item(list, end)) * weights).rgb;
        }

        #define TABLE sampler2D curves, int curveSize, mat3 curveAxis, sampler2D cube, int cubeSize, mat3 cubeAxis
        #define SAME_TABLE curves, curveSize, curveAxis, cube, cubeSize, cubeAxis

        vec4 lookedUp(vec4 color, TABLE) {
            if (curveSize > 0) color.rgb = inCurves(color.rgb, curves, curveSize, curveAxis);
            if (cubeSize > 0) color.rgb = inCube(color.rgb, cube, cubeSize, cubeAxis);
            return color;
        }

        vec4 graded(vec4 color, TABLE, bool outputsLinearLight, float amount) {
            vec3 found = clamp(lookedUp(color, SAME_TABLE).rgb, 0.0, 1.0);
            if (outputsLinearLight) {
                vec3 power = 1.055 * pow(max(found, 1e-6), vec3(1.0 / 2.4)) - 0.055;
                found = mix(12.92 * found, power, greaterThan(found, vec3(0.0031308)));
            }
            return vec4(mix(color.rgb, found, amount), color.a);
        }

        vec4 gradedExtended(vec4 color, TABLE, bool outputsLinearLight, float amount) {
            float divisor = max(max(color.r, color.g), max(color.b, 1.0));
            vec4 positive = graded(max(color / divisor, 0.0), SAME_TABLE, outputsLinearLight, 1.0);
            vec4 reflected = graded(abs(color / divisor), SAME_TABLE, outputsLinearLight, 1.0);
            return vec4(mix(color.rgb, divisor * (2.0 * positive - reflected).rgb, amount), color.a);
        }

        // Defines a blend mode by what the straight colours `a` above and `b` below make where they meet.
        #define BLEND(name, met) vec4 name(vec4 above, vec4 below, vec2 limits) { \
            vec3 a = clamp(above.rgb / max(above.a, 1e-6), limits.x, limits.y); \
            vec3 b = clamp(below.rgb / max(below.a, 1e-6), limits.x, limits.y); \
            return (1.0 - below.a) * above + (1.0 - above.a) * below + above.a * below.a * vec4(met, 1); }

        vec3 overlay(vec3 a, vec3 b) { return mix(2.0 * a * b, 1.0 - 2.0 * (1.0 - a) * (1.0 - b), step(0.5, b)); }

        vec3 softLight(vec3 a, vec3 b) {
            vec3 lifted = mix(((16.0 * b - 12.0) * b + 4.0) * b, sqrt(b), step(0.25, b));
            return b + (2.0 * a - 1.0) * mix(b * (1.0 - b), lifted - b, step(0.5, a));
        }

        BLEND(blend_multiply, a * b)
        BLEND(blend_screen, a + b - unit(a) * unit(b))
        BLEND(blend_overlay, overlay(a, unit(b)) + (b - unit(b)))
        BLEND(blend_darken, min(a, b))
        BLEND(blend_lighten, max(a, b))
        BLEND(blend_difference, abs(a - b))
        BLEND(blend_softLight, softLight(a, unit(b)) + (b - unit(b)))
        BLEND(blend_add, min(a + b, limits.y))
        """
}
