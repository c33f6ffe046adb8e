import BipackKernelInterface

private typealias K = KeyMapTuning

extension GLSL {
    /// The passes that make the difference key's maps. The CPU renderer's `KeyMaps` does the same, and says why.
    static let keyMaps = [cells, screenMap, unmixing, bounds].joined(separator: "\n")

    static func ramp(_ value: String, _ ramp: KeyMapTuning.Ramp) -> String {
        "ramp(\(value), \(ramp.from), \(ramp.to))"
    }

    private static func vector(_ color: SIMD3<Float>) -> String { "vec3(\(color.x), \(color.y), \(color.z))" }

    private static let cells = """
        vec2 quarterOfCell(int index) { return 2.0 * here + vec2(1 + index % 2, 1 + index / 2); }

        vec4 keyCells(sampler2D quarters) {
            vec4 sum = vec4(0);
            for (int index = 0; index < 4; index++) sum += at(quarters, quarterOfCell(index));
            return straight(sum / 4.0);
        }

        // x is the texture beyond the screen's own, y the variance of luma, and z and w its covariance with R - Y and B - Y.
        vec4 keyDetails(sampler2D quarters, float brightness, float noise) {
            vec4 sum = vec4(0);
            for (int index = 0; index < 4; index++) {
                vec3 detail = (at(quarters, quarterOfCell(index)) - smoothed(quarters, quarterOfCell(index))).rgb;
                sum += vec4(abs(luma(detail)), luma(detail) * vec3(luma(detail), chroma(detail).rb)) / 4.0;
            }
            float least = \(K.leastVariance) + \(K.noiseInVariance) * noise * noise;
            return vec4(max(sum.x / brightness - noise, 0.0), sum.y + least, sum.zw);
        }
        """

    private static let screenMap = """
        float impurity(vec3 color, vec3 screen, mat3 hues) {
            float level = amountIn(color, hues) / max(amountIn(screen, hues), \(K.leastLevel));
            return (luma(color) - level * luma(screen)) / (abs(level) + \(K.leastLevel));
        }

        // x is a cell's amount of screen, y its impurity, and z how surely those make it screen.
        vec4 keyMeasures(sampler2D cells, mat3 hues, vec3 usual) {
            vec3 color = fetch(cells).rgb;
            vec2 own = vec2(min(amountIn(color, hues), luma(color) / luma(usual)), impurity(color, usual, hues));
            return vec4(own, \(ramp("own.y", K.seedImpurity)) * \(ramp("own.x", K.seedAmount)), 0);
        }

        // The input of the flood fill that finds the screen: x is 1 in pure screen, and y is 1 where the fill may pass.
        vec4 keySeeds(sampler2D measures) {
            vec4 own = fetch(measures);
            vec4 low = eroded(measures, 1.0);
            float even = \(ramp("dilated(measures, 1.0).x - low.x", K.floodUnevenness)) * \(ramp("own.y", K.floodImpurity));
            return vec4(low.z, max(even, \(ramp("own.y", K.seedImpurity))) * \(ramp("own.x", K.floodAmount)), 0, 0);
        }

        vec4 keyBareness(sampler2D reached, sampler2D cells, sampler2D rough, sampler2D details, mat3 hues) {
            float purity = \(ramp("impurity(fetch(cells).rgb, fetch(rough).rgb, hues)", K.bareImpurity));
            float certainty = fetch(reached).x * purity * \(ramp("fetch(details).x", K.bareTexture));
            return vec4(certainty * certainty);
        }

        vec4 keySum(vec4 a, vec4 b) { return a + b; }

        vec4 keyLuma(sampler2D screen) { return vec4(luma(fetch(screen).rgb)); }

        vec4 keyShade(sampler2D lumas, vec4 lit) {
            return max(1.0 - fetch(lumas) / max(lit, 1e-3) - \(K.nearShadeFloor), 0.0);
        }

        vec4 keyLitSamples(sampler2D screen, sampler2D bareness, vec3 usual) {
            return weighted(fetch(screen), fetch(bareness) * \(ramp("luma(fetch(screen).rgb) / luma(usual)", K.litLevel)));
        }

        vec4 keyScreen(sampler2D screen, vec4 plate, vec4 lit, float shadows) {
            float missing = 1.0 - luma(fetch(screen).rgb) / max(luma(lit.rgb), 1e-3);
            return vec4(fetch(screen).rgb - plate.rgb, shadows * \(ramp("missing", (K.leastShade, 1))));
        }
        """

    private static let unmixing = """
        float cellProduct(vec3 a, vec3 b) { return product(a, b, \(weights(K.axisWeights))); }

        vec4 keyGuesses(vec4 near, sampler2D coverage, sampler2D details, vec3 usual) {
            float skin = unit(fetch(coverage).x) + \(K.hairTexture) / (\(K.hairTexture) + smoothed(details).x);
            vec3 offset = \(vector(K.guessOffset)) - \(K.guessFromScreen) * usual;
            return vec4(\(K.guessFromSolid) * near.rgb + offset + skin * \(vector(K.skinTint)), 1);
        }

        // The change of the screen's level that fits a cell best, and its weight.
        vec4 keyLevelChanges(
            sampler2D cells, sampler2D screen, sampler2D guesses, sampler2D coverage, sampler2D bareness, sampler2D details,
            vec4 shade, float noise
        ) {
            vec3 level = fetch(screen).rgb;
            vec3 line = fetch(guesses).rgb - level;
            vec3 offset = fetch(cells).rgb - level;
            float byHue = unit(1.0 - fetch(coverage).x);
            float prior = \(K.shadowPrior) * noise * noise * (1.0 + \(K.nearShadeGain) * shade.x);
            float freedom = prior * byHue / (1.0 + fetch(details).x / \(K.shadowTexture));
            float span = cellProduct(line, line) + \(KeyTuning.lineEpsilon);
            float overlap = cellProduct(line, level);
            float added = freedom * (span * cellProduct(level, offset) - overlap * cellProduct(line, offset))
                / (span + freedom * (span * cellProduct(level, level) - overlap * overlap));
            float open = 1.0 - unit((cellProduct(line, offset) - added * overlap) / span);
            float change = clamp(added / max(open, 0.05), \(K.levelChange.from), \(K.levelChange.to));
            float clear = open * open * open;
            return clear * clear * (1.0 - 0.5 * fetch(bareness).x) * unit(4.0 * byHue) * vec4(change, 0, 0, 1);
        }

        vec4 keyShadedScreen(sampler2D screen, vec4 change, sampler2D bareness) {
            return (1.0 + change.x * (1.0 - fetch(bareness).x)) * fetch(screen);
        }

        // A cell's colour with the screen taken out, weighted by the cube of its coverage.
        vec4 keySubjectSamples(sampler2D cells, sampler2D screen, sampler2D guesses, sampler2D solid, mat3 hues, vec3 usual) {
            vec3 behind = fetch(screen).rgb;
            vec3 line = fetch(guesses).rgb - behind;
            vec3 offset = fetch(cells).rgb - behind;
            float byHue = unit(coverageByHue(fetch(cells).rgb, behind, hues, usual));
            float along = cellProduct(line, offset) / (cellProduct(line, line) + \(KeyTuning.lineEpsilon));
            float miss = cellProduct(offset, offset) - along * cellProduct(line, offset);
            float trust = 1.0 / (1.0 + miss / (\(K.trustDistance) * \(K.trustDistance)));
            vec2 sides = (fetch(cells).rgb * hues).xy / max((behind * hues).xy, \(KeyTuning.leastScreenAmount));
            if (isGreen(usual)) along = max(along, 1.0 - \(K.mostMagenta) - max(sides.x, sides.y));
            float share = max(fetch(solid).x, byHue - trust * clamp(byHue - along, 0.0, byHue));
            return share * share * vec4(offset + share * behind, share);
        }

        vec4 keySubject(vec4 color) { return vec4(unit(color.rgb), 1); }
        """

    private static let bounds = """
        vec4 keyCoverage(sampler2D cells, sampler2D screen, mat3 hues, vec3 usual) {
            vec4 cell = fetch(cells);
            return vec4(cell.a < \(K.leastAlpha) ? 0.0 : coverageByHue(cell.rgb, fetch(screen).rgb, hues, usual));
        }

        vec4 keyInterior(sampler2D coverage, float white) {
            return vec4(\(ramp("eroded(coverage, \(Float(K.interiorReach))).x - white / 2.0", K.solidAboveHalfWhite)));
        }

        // x is 1 in solid cells, and y in the interior.
        vec4 keySolid(sampler2D interior, sampler2D coverage) {
            float purity = \(ramp("dilated(coverage, 1.0).x - fetch(coverage).x", K.solidBelowNeighbours));
            return vec4(dilated(interior, \(Float(K.solidReach))).x * purity, fetch(interior).x, 0, 0);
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

        // x is the presence, y the core, and z the interior.
        vec4 keyBounds(sampler2D coverage, sampler2D solid, float black) {
            float presence = \(ramp("dilated(coverage, 1.0).x - black", K.visibleAboveBlack));
            return vec4(presence, max(fetch(solid).x, fetch(solid).y), fetch(solid).y, 0);
        }

        vec4 keySlopes(sampler2D details) {
            vec4 moments = smoothed(details);
            return vec4(clamp(moments.zw / (\(KeyTuning.steepestChroma) * moments.y), -1.0, 1.0), 0, 0);
        }
        """
}
