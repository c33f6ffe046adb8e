import BipackKernelInterface

extension GLSL {
    /// Each `…Plane` gives one texel of a plane of the output: four samples of a byte, or two of a word. The coding is
    /// the zero, the span, the lowest and the highest. The form is the samples in a texel, and the dither's amplitude.
    static let writing = """
        vec4 coded(vec4 values, vec4 coding, vec2 form) {
            ivec4 columns = int(form.x * here.x) + ivec4(0, 1, 2, 3);
            vec4 noise = vec4((columns * \(Dither.across) + int(here.y) * \(Dither.down)) & 65535) / 65536.0 - 0.5;
            vec4 samples = clamp(floor(values * coding.y + coding.x + 0.5 + noise * form.y), coding.z, coding.w);
            if (form.x == 4.0) return samples / 255.0;
            vec2 high = floor(samples.xy / 256.0);
            return vec4(samples.xy - 256.0 * high, high).xzyw / 255.0;
        }

        vec4 fullPlane(sampler2D canvas, vec4 weights, bool isStraight, vec4 coding, vec2 form) {
            vec4 values;
            for (int x = 0; x < 4; x++) {
                vec4 pixel = at(canvas, vec2(form.x * here.x + float(x), here.y));
                values[x] = dot(weights, isStraight ? straight(pixel) : pixel);
            }
            return coded(values, coding, form);
        }

        // A chroma sample lies on an even column, and in the middle of its one or two rows.
        vec4 chromaPlane(sampler2D canvas, vec4 weights, float rows, vec4 coding, vec2 form) {
            float sums[9];
            for (int x = 0; x < 9; x++) {
                vec2 place = vec2(2.0 * form.x, rows) * here + vec2(x - 1, 0);
                sums[x] = dot(weights, at(canvas, place) + at(canvas, place + vec2(0, rows - 1.0)));
            }
            vec4 values;
            for (int x = 0; x < 4; x++) values[x] = (sums[2 * x] + 2.0 * sums[2 * x + 1] + sums[2 * x + 2]) / 8.0;
            return coded(values, coding, form);
        }
        """
}
