import BipackKernelInterface

private typealias K = KeyTuning

extension GLSL {
    static func weights(_ weights: KeyTuning.AxisWeights) -> String { "vec2(\(weights.luma), \(weights.warmth))" }

    /// The keys' work for each pixel. `Loops+Keys.swift` does the same, and says why.
    static let keying = """
        float luma(vec3 color) { return dot(color, vec3(\(K.lumaOfRed), \(K.lumaOfGreen), \(K.lumaOfBlue))); }
        vec3 chroma(vec3 color) { return color - luma(color); }
        float ramp(float value, float from, float to) { return unit((value - from) / (to - from)); }
        vec3 keyAxes(vec3 color) { return vec3(luma(color), color.r - color.b, color.g - 0.5 * (color.r + color.b)); }
        float product(vec3 a, vec3 b, vec2 weights) { return dot(keyAxes(a) * keyAxes(b), vec3(weights, 1)); }
        float amountIn(vec3 color, mat3 hues) { return min(dot(hues[0], color), dot(hues[1], color)); }

        float strongest(vec3 color) { return max(color.r, max(color.g, color.b)); }

        bool isGreen(vec3 screen) { return screen.g == strongest(screen); }

        float lightness(vec3 color, vec3 usual) { return \(ramp("strongest(color) / strongest(usual)", K.lightLevel)); }

        float likelyAmountIn(vec3 color, float light, mat3 hues) {
            float certain = amountIn(color, hues);
            return max(certain, min(certain + light * certain, dot(hues[2], color)));
        }

        float coverageByHue(vec3 color, vec3 screen, mat3 hues, vec3 usual) {
            float shown = likelyAmountIn(color, lightness(color, usual), hues);
            return 1.0 - shown / max(amountIn(screen, hues), \(K.leastScreenAmount));
        }

        vec4 distanceKey(vec4 color, vec3 redAxis, vec3 blueAxis, vec2 key, vec2 edge) {
            float away = distance(straight(color).rgb * mat2x3(redAxis, blueAxis), key);
            return color * smoothstep(0.0, 1.0, (away - edge.x) / edge.y);
        }

        // The luma minus its blur by 1, 3, 4, 4, 4, 3, 1. The picture has three more pixels on every side.
        float detailOf(sampler2D picture) {
            const float taps[7] = float[](1.0, 3.0, 4.0, 4.0, 4.0, 3.0, 1.0);
            vec3 sum = vec3(0);
            for (int y = 0; y < 7; y++) {
                for (int x = 0; x < 7; x++) sum += taps[x] * taps[y] * texelFetch(picture, ivec2(here) + ivec2(x, y), 0).rgb;
            }
            return luma(at(picture, here + 3.0).rgb - sum / 400.0);
        }

        // x is the coverage, and y how far the pixel's place on the line from screen to subject is trusted.
        vec2 coverageOf(vec3 pixel, vec3 behind, vec3 line, mat3 hues, vec3 usual) {
            float byHue = unit(coverageByHue(pixel, behind, hues, usual));
            vec2 weights = mix(\(weights(K.clearWeights)), \(weights(K.solidWeights)), byHue);
            vec3 offset = pixel - behind;
            float overlap = product(line, offset, weights);
            float along = overlap / (product(line, line, weights) + \(K.lineEpsilon));
            float miss = (product(offset, offset, weights) - along * overlap) / (\(K.trustDistance) * \(K.trustDistance));
            float trust = 1.0 / (1.0 + miss * miss);
            return vec2(mix(byHue, unit(along), trust), trust);
        }

        float withoutNoise(float detail) { return detail - clamp(detail, -\(K.lumaNoise), \(K.lumaNoise)); }

        vec3 chromaSlope(vec2 slopes) {
            float green = -dot(slopes, vec2(\(K.lumaOfRed), \(K.lumaOfBlue))) / \(K.lumaOfGreen);
            return \(K.steepestChroma) * vec3(slopes.x, green, slopes.y);
        }

        float coverageSlope(vec3 ofChroma, vec3 behind, mat3 hues) {
            vec3 middle = 0.5 * (hues[0] + hues[1]);
            float rise = -dot(middle, ofChroma) / max(dot(middle, behind), \(K.leastScreenAmount));
            return clamp(rise, -\(K.steepestSlope), \(K.steepestSlope));
        }

        float sharpening(float coverage, float detail, float slope, float lighter, float contrast) {
            float clean = withoutNoise(detail);
            float gain = mix(\(K.slopeGain.clear), \(K.slopeGain.solid), coverage);
            float strand = \(K.strandGain) * (abs(lighter) - abs(lighter - clean));
            float faint = strand / (contrast * contrast + \(K.faintContrast) * \(K.faintContrast));
            return unit(\(K.edgeGain) * coverage * (1.0 - coverage)) * (gain * slope * clean + faint);
        }

        vec3 despilled(vec3 color, float alpha, float interior, mat3 hues, vec3 usual, float despill) {
            vec3 sides = color * hues;
            float sheer = min(sides.x, sides.z) * unit((1.0 - alpha) / \(K.sheerTransparency));
            float olive = min(min(mix(sides.x, sides.z, \(K.warming)), sides.z), min(sides.y, \(K.mostWarming) * alpha));
            float light = lightness(color / max(alpha, 0.05), usual);
            float atEdge = max(sheer, (1.0 - interior) * (1.0 - light) * olive);
            float excess = max(max(likelyAmountIn(color, light, hues), atEdge), 0.0);
            float shift = \(K.spillLuma) * (luma(usual) - luma(color) / max(alpha, 0.05));
            return color - despill * excess * (chroma(usual) + shift);
        }

        // The picture's colour is straight. The maps are those of `KeyPasses.Maps`.
        vec4 colorDifferenceKey(
            sampler2D picture, vec4 plate, vec4 screen, vec4 subject, vec4 bounds, vec4 slopes, mat3 hues, vec3 usual,
            float despill, vec2 clips, float ceiling, bool sharpensChroma
        ) {
            float presence = bounds.x;
            float core = bounds.y;
            float interior = bounds.z;
            vec4 source = at(picture, here + 3.0);
            if (presence + core <= 0.0) return vec4(0, 0, 0, source.a * screen.w);
            vec3 ofChroma = chromaSlope(slopes.xy);
            vec3 pixel = source.rgb;
            if (sharpensChroma && interior < 1.0) {
                float fine = withoutNoise(luma(source.rgb - smoothed(picture, here + 3.0).rgb));
                pixel += \(K.chromaGain) * (1.0 - interior) * fine * ofChroma;
            }
            vec3 behind = plate.rgb + screen.rgb;
            vec3 line = subject.rgb - behind;
            vec2 found = coverageOf(pixel, behind, line, hues, usual);
            float lighter = luma(source.rgb - behind);
            float slope = coverageSlope(ofChroma, behind, hues);
            float change = 0.0;
            if (core < 1.0) change = sharpening(found.x, detailOf(picture), slope, lighter, luma(line));
            float coverage = unit(found.x + change);
            float clipped = ramp(coverage, clips.x, clips.y);
            float warmth = isGreen(usual) ? max(subject.r - subject.b, 0.0) : 0.0;
            float lift = \(K.lift) * \(ramp("luma(usual)", K.liftedLuma)) + \(K.liftByWarmth) * warmth;
            float opacity = max(unit(clipped + lift * clipped * (1.0 - clipped)) * presence, core);
            vec3 left = pixel - (1.0 - opacity) * behind;
            vec3 sharpened = left + (coverage - found.x) * (1.0 - core) * line;
            vec3 borrowed = mix(sharpened, opacity * subject.rgb, \(K.borrowedChroma) * (1.0 - core) * found.y);
            float level = luma(mix(left, opacity * subject.rgb, \(K.borrowedLuma) * (1.0 - opacity)));
            level += \(K.contrastGain) * (1.0 - core) * opacity * (1.0 - opacity) * lighter;
            float highest = opacity * clamp(strongest(source.rgb), 1.0, ceiling);
            vec3 kept = unit(\(K.chromaFade) * opacity) * chroma(borrowed) + clamp(level, 0.0, highest);
            vec3 color = clamp(despilled(kept, opacity, interior, hues, usual, despill), 0.0, highest);
            return source.a * vec4(color, mix(screen.w, 1.0, opacity));
        }
        """
}
