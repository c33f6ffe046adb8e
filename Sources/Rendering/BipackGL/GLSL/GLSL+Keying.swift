import BipackKernelInterface

private typealias K = KeyTuning

extension GLSL {
    /// The keys' work for each pixel. `Loops+Keys.swift` does the same, and says why.
    static let keying = """
        float luma(vec3 color) { return dot(color, vec3(\(K.lumaOfRed), \(K.lumaOfGreen), \(K.lumaOfBlue))); }
        vec3 chroma(vec3 color) { return color - luma(color); }
        float ramp(float value, float from, float to) { return unit((value - from) / (to - from)); }
        float amountIn(vec3 color, mat2x3 hues) { return min(dot(hues[0], color), dot(hues[1], color)); }
        float product(vec3 a, vec3 b) { return dot(chroma(a), chroma(b)) + \(K.lumaWeight) * luma(a) * luma(b); }

        // The share of the screen that shows in a colour.
        float uncovered(vec3 color, vec3 screen, mat2x3 hues) {
            return amountIn(color, hues) / max(amountIn(screen, hues), \(K.leastScreenAmount));
        }

        vec4 distanceKey(vec4 color, vec3 redAxis, vec3 blueAxis, vec2 key, vec2 edge) {
            float away = distance(straight(color).rgb * mat2x3(redAxis, blueAxis), key);
            return color * smoothstep(0.0, 1.0, (away - edge.x) / edge.y);
        }

        // The luma minus its blur by 1, 2, 2, 2, 1. The picture has two more pixels on every side.
        float detailOf(sampler2D picture) {
            float sum = 0.0;
            for (int y = 0; y < 5; y++) {
                for (int x = 0; x < 5; x++) {
                    float weight = (x % 4 == 0 ? 1.0 : 2.0) * (y % 4 == 0 ? 1.0 : 2.0);
                    sum += weight * luma(texelFetch(picture, ivec2(here) + ivec2(x, y), 0).rgb);
                }
            }
            return luma(at(picture, here + 2.0).rgb) - sum / 64.0;
        }

        // x is the coverage, and y how far the pixel's place on the line from screen to subject is trusted.
        vec2 coverageOf(vec3 pixel, vec3 behind, vec3 line, mat2x3 hues) {
            vec3 offset = pixel - behind;
            float span = product(line, line);
            float overlap = product(line, offset);
            float along = overlap / (span + \(K.lineEpsilon));
            float distanceSquared = product(offset, offset) + along * (along * span - 2.0 * overlap);
            float miss = distanceSquared / (\(K.trustDistance) * \(K.trustDistance));
            float trust = 1.0 / (1.0 + miss * miss);
            return vec2(mix(unit(1.0 - uncovered(pixel, behind, hues)), unit(along), trust), trust);
        }

        float sharpened(float coverage, sampler2D picture, float contrast) {
            float leverage = contrast / (contrast * contrast + \(K.leastContrast) * \(K.leastContrast));
            float edge = unit(\(K.edgeGain) * coverage * (1.0 - coverage));
            return unit(coverage + \(K.sharpening) * edge * detailOf(picture) * leverage);
        }

        // The picture's colour is straight. `bounds` holds the maps of presence and core.
        vec4 colorDifferenceKey(
            sampler2D picture, vec4 screen, vec4 subject, vec4 bounds, mat2x3 hues, vec3 spill, vec2 clips, float ceiling
        ) {
            float presence = bounds.x;
            float core = bounds.y;
            if (presence + core <= 0.0) return vec4(0);
            vec4 source = at(picture, here + 2.0);
            vec3 line = subject.rgb - screen.rgb;
            vec2 found = coverageOf(source.rgb, screen.rgb, line, hues);
            float coarse = found.x;
            float coverage = coarse;
            if (core < 1.0) coverage = sharpened(coarse, picture, luma(line));
            float clipped = ramp(coverage, clips.x, clips.y);
            float opacity = max(clipped * (\(K.alphaSlope) - \(K.alphaBend) * clipped) * presence, core);
            vec3 left = source.rgb + (coverage - coarse) * (1.0 - core) * chroma(line) - (1.0 - opacity) * screen.rgb;
            float wanted = \(K.borrowForTransparency) * (1.0 - opacity) + \(K.borrowOutsideCore) * (1.0 - core);
            vec3 hue = mix(chroma(left), opacity * chroma(subject.rgb), unit(wanted * found.y));
            float highest = opacity * clamp(max(source.r, max(source.g, source.b)), 1.0, ceiling);
            vec3 kept = unit(\(K.chromaFade) * opacity) * hue + clamp(luma(left), 0.0, highest);
            return source.a * vec4(clamp(kept - max(amountIn(kept, hues), 0.0) * spill, 0.0, highest), opacity);
        }
        """
}
