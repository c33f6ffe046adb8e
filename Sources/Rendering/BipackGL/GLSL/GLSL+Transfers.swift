import BipackKernelInterface

private typealias K = BT2100

extension GLSL {
    /// Between values and a display's light, for straight colours. `Loops+Transfers.swift` does the same.
    static let transfers = """
        vec3 raised(vec3 base, float exponent) {
            return mix(vec3(0), pow(max(base, 1e-12), vec3(exponent)), greaterThan(base, vec3(1e-12)));
        }

        vec4 powered(vec4 color, float exponent) {
            return vec4(sign(color.rgb) * raised(abs(color.rgb), exponent), color.a);
        }

        vec4 decodedPQ(vec4 color, float peak) {
            vec3 root = raised(min(color.rgb, 1.0), \(1 / K.m2));
            return vec4(peak * raised((root - \(K.c1)) / (\(K.c2) - \(K.c3) * root), \(1 / K.m1)), color.a);
        }

        vec4 encodedPQ(vec4 color, float peak) {
            vec3 root = raised(min(color.rgb / peak, 1.0), \(K.m1));
            return vec4(raised((\(K.c1) + \(K.c2) * root) / (1.0 + \(K.c3) * root), \(K.m2)), color.a);
        }

        vec4 decodedHLG(vec4 color, vec3 weights, float peak) {
            vec3 value = clamp(color.rgb, 0.0, 1.0);
            vec3 high = (exp((value - \(K.c)) / \(K.a)) + \(K.b)) / 12.0;
            vec3 scene = mix(value * value / 3.0, high, greaterThan(value, vec3(0.5)));
            return vec4(peak * raised(vec3(dot(weights, scene)), \(K.systemGamma - 1)) * scene, color.a);
        }

        vec4 encodedHLG(vec4 color, vec3 weights, float peak) {
            vec3 shown = clamp(color.rgb / peak, 0.0, 1.0);
            vec3 scene = min(raised(vec3(dot(weights, shown)), \(1 / K.systemGamma - 1)) * shown, 1.0);
            vec3 high = \(K.a) * log(max(12.0 * scene, 1.0) - \(K.b)) + \(K.c);
            return vec4(mix(sqrt(3.0 * scene), high, greaterThan(scene, vec3(1.0 / 12.0))), color.a);
        }
        """
}
