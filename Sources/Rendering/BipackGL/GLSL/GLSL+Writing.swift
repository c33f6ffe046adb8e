extension GLSL {
    /// Each gives four samples of a plane of the output. The coding is the zero, the span, the lowest and the highest.
    static let writing = """
        vec4 coded(vec4 values, vec4 coding) {
            return clamp(floor(values * coding.y + coding.x + 0.5), coding.z, coding.w) / 255.0;
        }

        vec4 pixelOf(sampler2D canvas, float x) { return at(canvas, vec2(4.0 * here.x + x, here.y)); }

        vec4 fullPlane(sampler2D canvas, vec4 weights, vec4 coding) {
            mat4 pixels = mat4(pixelOf(canvas, 0.0), pixelOf(canvas, 1.0), pixelOf(canvas, 2.0), pixelOf(canvas, 3.0));
            return coded(weights * pixels, coding);
        }

        vec4 straightPlane(sampler2D canvas, vec4 weights, vec4 coding) {
            vec4 values;
            for (int x = 0; x < 4; x++) values[x] = dot(weights, straight(pixelOf(canvas, float(x))));
            return coded(values, coding);
        }

        // A chroma sample lies on an even column, and between two rows.
        vec4 chromaPlane(sampler2D canvas, vec4 weights, vec4 coding) {
            float sums[9];
            for (int x = 0; x < 9; x++) {
                vec2 place = vec2(8, 2) * here + vec2(x - 1, 0);
                sums[x] = dot(weights, at(canvas, place) + at(canvas, place + vec2(0, 1)));
            }
            vec4 values;
            for (int x = 0; x < 4; x++) values[x] = (sums[2 * x] + 2.0 * sums[2 * x + 1] + sums[2 * x + 2]) / 8.0;
            return coded(values, coding);
        }
        """
}
