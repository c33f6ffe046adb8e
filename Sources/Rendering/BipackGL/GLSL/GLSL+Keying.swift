extension GLSL {
    static let keying = [keys, keyMaps].joined(separator: "\n")

    private static let keys = """
        float luma(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }
        vec3 chroma(vec3 color) { return color - luma(color); }
        float ramp(float value, float from, float to) { return unit((value - from) / (to - from)); }
        float amountIn(vec3 color, mat2x3 wedge) { return min(dot(wedge[0], color), dot(wedge[1], color)); }
        float product(vec3 a, vec3 b) { return dot(chroma(a), chroma(b)) + 0.3 * luma(a) * luma(b); }

        float uncovered(vec3 color, vec3 screen, mat2x3 wedge) {
            return amountIn(color, wedge) / max(amountIn(screen, wedge), 0.1);
        }

        vec4 distanceKey(vec4 color, vec3 redAxis, vec3 blueAxis, vec2 key, vec2 edge) {
            float away = distance(straight(color).rgb * mat2x3(redAxis, blueAxis), key);
            return color * smoothstep(0.0, 1.0, (away - edge.x) / edge.y);
        }

        // What a blur by 1, 2, 2, 2, 1 takes from the luma. The picture has two more pixels on every side.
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

        // The coverage, and how far the pixel's place on the line from screen to subject is trusted.
        vec2 measured(vec3 pixel, vec3 behind, vec3 line, mat2x3 wedge) {
            vec3 offset = pixel - behind;
            float span = product(line, line), overlap = product(line, offset), along = overlap / (span + 1e-4);
            float miss = (product(offset, offset) + along * (along * span - 2.0 * overlap)) / (0.08 * 0.08);
            float trust = 1.0 / (1.0 + miss * miss);
            return vec2(mix(unit(1.0 - uncovered(pixel, behind, wedge)), unit(along), trust), trust);
        }

        // The picture is straight, and `bounds` is the presence and the core.
        vec4 differenceKey(sampler2D picture, vec4 screen, vec4 subject, vec4 bounds, mat2x3 wedge, vec3 spill, vec2 clips) {
            if (bounds.x + bounds.y <= 0.0) return vec4(0);
            vec4 source = at(picture, here + 2.0);
            vec3 line = subject.rgb - screen.rgb;
            vec2 found = measured(source.rgb, screen.rgb, line, wedge);
            float coarse = found.x, contrast = luma(line), leverage = contrast / (contrast * contrast + 0.12 * 0.12);
            float coverage = coarse;
            if (bounds.y < 1.0) {
                coverage = unit(coarse + 0.7 * unit(6.0 * coarse * (1.0 - coarse)) * detailOf(picture) * leverage);
            }
            float clipped = ramp(coverage, clips.x, clips.y);
            float opacity = max(clipped * (1.12 - 0.12 * clipped) * bounds.x, bounds.y);

            vec3 left = source.rgb + (coverage - coarse) * (1.0 - bounds.y) * chroma(line) - (1.0 - opacity) * screen.rgb;
            float borrowed = unit((2.0 * (1.0 - opacity) + 0.1 * (1.0 - bounds.y)) * found.y);
            vec3 hue = mix(chroma(left), opacity * chroma(subject.rgb), borrowed);
            vec3 kept = unit(8.0 * opacity) * hue + clamp(luma(left), 0.0, opacity);
            return source.a * vec4(clamp(kept - max(amountIn(kept, wedge), 0.0) * spill, 0.0, opacity), opacity);
        }
        """

    private static let keyMaps = """
        vec4 extreme(sampler2D grid, float reach, float side) {
            vec4 found = side * fetch(grid);
            for (float y = -reach; y <= reach; y++) {
                for (float x = -reach; x <= reach; x++) found = max(found, side * at(grid, here + vec2(x, y)));
            }
            return side * found;
        }

        vec4 highest(sampler2D grid, float reach) { return extreme(grid, reach, 1.0); }
        vec4 lowest(sampler2D grid, float reach) { return extreme(grid, reach, -1.0); }
        float shows(float coverage, float black) { return ramp(coverage, black + 0.01, 1.5 * black + 0.03); }
        float solidity(float coverage, float white) { return ramp(coverage, white - 0.22, white - 0.1); }
        vec4 weighted(sampler2D cells, vec4 weight) { return weight.x * vec4(fetch(cells).rgb, 1); }

        vec4 settled(sampler2D grid, vec4 around, float doubt) {
            return (fetch(grid) + doubt * around) / (fetch(grid).w + doubt);
        }

        // The amount of screen, the impurity, and how purely it is screen.
        vec4 keyTraits(sampler2D cells, mat2x3 wedge, vec3 usual) {
            vec3 color = fetch(cells).rgb;
            float brightness = dot(color, usual) / dot(usual, usual), amount = amountIn(color, wedge);
            float tint = length(usual - dot(usual, vec3(1.0 / 3.0)));
            float impurity = length(color - brightness * usual) / tint / max(brightness, 0.05);
            return vec4(amount, impurity, ramp(impurity, 0.3, 0.1) * ramp(amount, 0.25, 0.4), 0);
        }

        // What is surely screen, and the passage that it spreads through.
        vec4 keySeeds(sampler2D traits) {
            vec4 own = fetch(traits), low = lowest(traits, 1.0);
            float evenness = ramp(highest(traits, 1.0).x - low.x, 0.09, 0.05);
            return vec4(low.z, evenness * ramp(own.y, 0.9, 0.6) * ramp(own.x, 0.12, 0.2), 0, 0);
        }

        // The most that reaches here along a line, never rising above the passage on the way.
        vec4 carried(sampler2D grid, vec2 axis) {
            vec4 own = fetch(grid);
            float last = dot(whole(grid).zw, axis);
            for (float side = -1.0; side <= 1.0; side += 2.0) {
                vec2 place = here + side * axis;
                for (float passage = own.y; passage > own.x && abs(dot(place, axis) - last / 2.0) <= last / 2.0;) {
                    vec4 other = at(grid, place);
                    own.x = max(own.x, min(other.x, passage));
                    passage = min(passage, other.y);
                    place += side * axis;
                }
            }
            return own;
        }

        vec4 keyCoverage(sampler2D cells, sampler2D screen, mat2x3 wedge) {
            vec4 cell = fetch(cells);
            return vec4(cell.a < 0.01 ? 0.0 : 1.0 - uncovered(cell.rgb, fetch(screen).rgb, wedge));
        }

        vec4 keyBare(sampler2D likeness, sampler2D covered, float black) {
            return fetch(likeness) * (1.0 - shows(highest(covered, 1.0).x, black));
        }

        // The coverage, how deep in the subject it is, and its purity.
        vec4 keyDepths(sampler2D covered, float white) {
            float own = fetch(covered).x, purity = ramp(highest(covered, 2.0).x - own, 0.25, 0.08);
            return vec4(own, solidity(lowest(covered, 4.0).x, white), purity, 0);
        }

        // The doubted coverage, the depth, the purity, and how broad an area of subject it lies in.
        vec4 keyDoubts(sampler2D depths, sampler2D cells, sampler2D screen, mat2x3 wedge) {
            vec4 own = fetch(depths);
            float broad = highest(depths, 3.0).y * own.z;
            return vec4(max(broad, min(own.x, 1.0 - uncovered(fetch(cells).rgb, fetch(screen).rgb, wedge))), own.yz, broad);
        }

        vec4 keySamples(sampler2D doubts, sampler2D cells, sampler2D screen, float white) {
            vec4 own = fetch(doubts);
            float share = unit(own.x), sure = ramp(lowest(doubts, 1.0).x, white - 0.06, white);
            float weight = (max(sure, own.w) + 0.2 * share * share * share) * (0.02 + 0.98 * own.z);
            vec3 color = (fetch(cells).rgb - (1.0 - share) * fetch(screen).rgb) / max(share, 0.05);
            return weight * vec4(clamp(color, 0.0, 1.0), 1);
        }

        float following(float border, float inner) { return border < 0.5 ? min(border, inner) : border; }

        vec4 withoutBorderLines(sampler2D covered) {
            vec2 last = whole(covered).zw, inner = clamp(here, vec2(1), max(last - 1.0, 1.0));
            if (min(last.x, last.y) < 2.0) return fetch(covered);
            float own = following(fetch(covered).x, at(covered, vec2(here.x, inner.y)).x);
            return vec4(following(own, following(at(covered, vec2(inner.x, here.y)).x, at(covered, inner).x)));
        }

        vec4 keyBounds(sampler2D covered, sampler2D doubts, float black, float white) {
            vec4 own = fetch(doubts);
            float core = max(solidity(lowest(doubts, 1.0).x, white) * own.z, max(own.w, own.y));
            return vec4(shows(highest(covered, 1.0).x, black), core, 0, 0);
        }
        """
}
