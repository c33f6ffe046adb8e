import BipackKernelInterface

private typealias K = KeyMapTuning

extension GLSL {
    /// The passes that make the difference key's maps. The CPU renderer's `KeyMaps` does the same, and says why.
    static let keyMaps = [gridFilters, screenMap, subjectMap].joined(separator: "\n")

    private static func ramp(_ value: String, _ ramp: K.Ramp) -> String { "ramp(\(value), \(ramp.from), \(ramp.to))" }

    private static let gridFilters = """
        vec4 extreme(sampler2D grid, float reach, float side) {
            vec4 found = side * fetch(grid);
            for (float y = -reach; y <= reach; y++) {
                for (float x = -reach; x <= reach; x++) found = max(found, side * at(grid, here + vec2(x, y)));
            }
            return side * found;
        }

        vec4 dilated(sampler2D grid, float reach) { return extreme(grid, reach, 1.0); }
        vec4 eroded(sampler2D grid, float reach) { return extreme(grid, reach, -1.0); }
        vec4 weighted(sampler2D cells, vec4 weight) { return weight.x * vec4(fetch(cells).rgb, 1); }

        // One level of inpainting: a cell's weighted colour, mixed with that of the coarser level around it.
        vec4 inpainted(sampler2D grid, vec4 around, float smoothing) {
            return (fetch(grid) + smoothing * around) / (fetch(grid).w + smoothing);
        }

        // One pass of a flood fill along an axis. x spreads, and is cut down to the y of every cell that it passes.
        vec4 floodFilled(sampler2D grid, vec2 axis) {
            vec4 own = fetch(grid);
            float last = dot(whole(grid).zw, axis);
            for (float side = -1.0; side <= 1.0; side += 2.0) {
                vec2 place = here + side * axis;
                for (float limit = own.y; limit > own.x && abs(dot(place, axis) - last / 2.0) <= last / 2.0;) {
                    vec4 other = at(grid, place);
                    own.x = max(own.x, min(other.x, limit));
                    limit = min(limit, other.y);
                    place += side * axis;
                }
            }
            return own;
        }
        """

    private static let screenMap = """
        float visibility(float coverage, float black) {
            float from = black + \(K.visibleAboveBlack.from);
            return ramp(coverage, from, \(K.visibleGain) * black + \(K.visibleAboveBlack.to));
        }

        // x is a cell's amount of screen, y its impurity, and z how surely those make it screen.
        vec4 keyMeasures(sampler2D cells, mat2x3 hues, vec3 screenColor) {
            vec3 color = fetch(cells).rgb;
            float brightness = dot(color, screenColor) / dot(screenColor, screenColor);
            float amount = amountIn(color, hues);
            float tint = length(screenColor - dot(screenColor, vec3(1.0 / 3.0)));
            float impurity = length(color - brightness * screenColor) / tint / max(brightness, \(K.leastBrightness));
            return vec4(amount, impurity, \(ramp("impurity", K.seedImpurity)) * \(ramp("amount", K.seedAmount)), 0);
        }

        // The input of the flood fill that finds the screen: x is 1 in pure screen, and y is 1 where the fill may pass.
        vec4 keySeeds(sampler2D measures) {
            vec4 own = fetch(measures);
            vec4 low = eroded(measures, 1.0);
            float evenness = \(ramp("dilated(measures, 1.0).x - low.x", K.floodUnevenness));
            return vec4(low.z, evenness * \(ramp("own.y", K.floodImpurity)) * \(ramp("own.x", K.floodAmount)), 0, 0);
        }

        vec4 keyCoverage(sampler2D cells, sampler2D screen, mat2x3 hues) {
            vec4 cell = fetch(cells);
            return vec4(cell.a < \(K.leastAlpha) ? 0.0 : 1.0 - uncovered(cell.rgb, fetch(screen).rgb, hues));
        }

        // The screen's weights, without the cells where something shows in front of it.
        vec4 keyBareScreen(sampler2D weights, sampler2D coverage, float black) {
            return fetch(weights) * (1.0 - visibility(dilated(coverage, 1.0).x, black));
        }
        """

    private static let subjectMap = """
        float solidity(float coverage, float white) {
            return ramp(coverage, white - \(K.solidBelowWhite.from), white - \(K.solidBelowWhite.to));
        }

        // x is the coverage, y is 1 in the subject's interior, and z is the purity.
        vec4 keyInterior(sampler2D coverage, float white) {
            float own = fetch(coverage).x;
            float purity = \(ramp("dilated(coverage, \(Float(K.purityReach))).x - own", K.purity));
            return vec4(own, solidity(eroded(coverage, \(Float(K.interiorReach))).x, white), purity, 0);
        }

        // x becomes the strict coverage, y and z stay, and w is 1 in the subject's wide areas.
        vec4 keyStrictCoverage(sampler2D interior, sampler2D cells, sampler2D screen, mat2x3 mixingHues) {
            vec4 own = fetch(interior);
            float wide = dilated(interior, \(Float(K.wideReach))).y * own.z;
            float strict = 1.0 - uncovered(fetch(cells).rgb, fetch(screen).rgb, mixingHues);
            return vec4(max(wide, min(own.x, strict)), own.yz, wide);
        }

        // A cell's colour with the screen taken out, weighted by how certain that is.
        vec4 keySubjectSamples(sampler2D strict, sampler2D cells, sampler2D screen, float white) {
            vec4 own = fetch(strict);
            float share = unit(own.x);
            float solid = ramp(eroded(strict, 1.0).x, white - \(K.sampleBelowWhite), white);
            float certainty = max(solid, own.w) + \(K.partialWeight) * share * share * share;
            float weight = certainty * (\(K.impureWeight) + \(K.pureWeight) * own.z);
            vec3 color = (fetch(cells).rgb - (1.0 - share) * fetch(screen).rgb) / max(share, \(K.leastCoverage));
            return weight * vec4(clamp(color, 0.0, 1.0), 1);
        }

        float limitedBorder(float border, float inner) {
            return border < \(K.borderLineCoverage) ? min(border, inner) : border;
        }

        vec4 withoutBorderLines(sampler2D coverage) {
            vec2 last = whole(coverage).zw;
            vec2 inner = clamp(here, vec2(1), max(last - 1.0, 1.0));
            if (min(last.x, last.y) < 2.0) return fetch(coverage);
            float own = limitedBorder(fetch(coverage).x, at(coverage, vec2(here.x, inner.y)).x);
            float beside = limitedBorder(at(coverage, vec2(inner.x, here.y)).x, at(coverage, inner).x);
            return vec4(limitedBorder(own, beside));
        }

        // x is the presence, and y the core.
        vec4 keyBounds(sampler2D coverage, sampler2D strict, float black, float white) {
            vec4 own = fetch(strict);
            float core = max(solidity(eroded(strict, 1.0).x, white) * own.z, max(own.w, own.y));
            return vec4(visibility(dilated(coverage, 1.0).x, black), core, 0, 0);
        }
        """
}
