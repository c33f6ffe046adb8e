import BipackKernelInterface

extension GLSL {
    static let shapes = """
        // `near` and `far` give how many pixels this one lies inside the edges.
        vec4 rectangleMask(vec4 color, mat3x2 near, mat3x2 far, vec2 radii, bool keepsOutside, bool isCornersOnly) {
            vec2 a = near * vec3(here, 1);
            vec2 b = far * vec3(here, 1);
            vec2 sides = clamp(clamp(a + 0.5, 0.0, 1.0) + clamp(b + 0.5, 0.0, 1.0) - 1.0, 0.0, 1.0);
            float edges = sides.x * sides.y;
            float covered = edges;
            vec2 place = 1.0 - min(a, b) / max(radii, 1e-12);
            if (min(radii.x, radii.y) > 0.0 && min(place.x, place.y) > 1e-6) {
                float reach = length(place);
                covered = min(edges, unit((1.0 - reach) * reach / length(place / radii) + 0.5));
            }
            if (isCornersOnly) covered = (covered + 1e-6) / (edges + 1e-6);
            return color * (keepsOutside ? 1.0 - covered : covered);
        }

        vec4 polygon(sampler2D list) {
            ivec4 row = ivec4(item(list, int(here.y)));
            float covered = 0.0;
            for (int index = 0; index < row.z; index++) {
                vec4 crossing = item(list, 4096 * row.x + row.y + index);
                covered += crossing.y * unit(here.x + 1.0 - crossing.x);
            }
            return vec4(covered);
        }

        // The list has two entries for each change: its gain and offset, and what it adds to the colour.
        vec4 gradient(mat3x2 places, bool isRadial, vec4 first, sampler2D changes, int count) {
            vec2 point = places * vec3(here, 1);
            float place = isRadial ? length(point) : point.x;
            vec4 color = first;
            for (int index = 0; index < count; index++) {
                vec4 rise = item(changes, 2 * index);
                color += item(changes, 2 * index + 1) * unit(place * rise.x + rise.y);
            }
            return color;
        }

        vec4 grained(vec4 color, vec4 noise, float amount) {
            return vec4(color.rgb + color.a * amount * (2.0 * noise.x - 1.0), color.a);
        }

        // From how far a pixel reaches in the source along one axis: the step between its reads, and their number.
        vec3 reads(vec2 extent) {
            float reach = max(length(extent), 1.0);
            float spread = max(reach - \(1 + Footprint.slack), 0.0);
            float gaps = floor(min(spread + 0.999, \(Footprint.mostReads - 1)));
            return vec3(extent * spread / (reach * max(gaps, 1.0)), gaps + 1.0);
        }

        vec4 projected(sampler2D picture, mat3 places) {
            vec3 point = vec3(here, 1) * places;
            if (point.z <= 0.0) return vec4(0);
            vec2 middle = point.xy / point.z;
            vec3 right = vec3(1, 0, 0) * places;
            vec3 below = vec3(0, 1, 0) * places;
            vec3 across = reads((right.xy - middle * right.z) / point.z);
            vec3 down = reads((below.xy - middle * below.z) / point.z);
            vec2 first = middle - 0.5 * (across.z - 1.0) * across.xy - 0.5 * (down.z - 1.0) * down.xy;
            vec4 sum = vec4(0);
            for (float row = 0.0; row < down.z; row++) {
                for (float column = 0.0; column < across.z; column++) {
                    sum += between(picture, first + column * across.xy + row * down.xy);
                }
            }
            return sum / (across.z * down.z);
        }

        vec4 swirled(vec4 outside, sampler2D picture, mat3x2 toRadii, mat3x2 fromRadii, float turns) {
            vec2 place = toRadii * vec3(here, 1);
            float depth = 1.0 - length(place);
            float angle = 6.2831853 * (fract(turns * depth * depth + 0.5) - 0.5);
            place = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * place;
            return depth > 0.0 ? between(picture, fromRadii * vec3(place, 1)) : outside;
        }

        // Each dot shows as far as it covers the pixel and those above it do not.
        vec4 dotted(
            sampler2D dots, vec4 cells, mat3x2 toCells, vec2 cellSize, vec2 reach, vec2 radii, sampler2D colors,
            mat3x2 toColors
        ) {
            vec2 place = toCells * vec3(here, 1);
            ivec2 first = ivec2(max(ceil(place - reach), cells.xy));
            ivec2 last = ivec2(min(place + reach, cells.zw));
            float radius = min(radii.x, radii.y);
            vec4 touching[24];
            int count = 0;
            for (int row = first.y; row <= last.y; row++) {
                for (int column = first.x; column <= last.x; column++) {
                    vec4 disc = item(dots, row * (int(cells.z) + 1) + column);
                    disc.w = unit(radius + 0.5 - length((place - disc.xy) * cellSize * radius / radii));
                    if (disc.w > 0.0 && count < 24) touching[count++] = disc;
                }
            }
            vec4 sum = vec4(0);
            for (int index = 0; index < count; index++) {
                vec4 disc = touching[index];
                for (int other = 0; other < count; other++) {
                    if (touching[other].z > disc.z) disc.w *= 1.0 - touching[other].w;
                }
                sum += disc.w * between(colors, toColors * vec3(disc.xy, 1));
            }
            return sum;
        }

        // The highest of the 1, 3, 9 and 27 values from here to the right, so that a long row needs few texture reads.
        vec4 runs(sampler2D values) {
            vec4 highest = vec4(0);
            for (float x = 0.0; x < 27.0; x++) {
                highest = max(highest, at(values, here + vec2(x, 0)).x * step(x, vec4(0, 2, 8, 26)));
            }
            return highest;
        }

        // How far an ellipse reaches along one axis, at some distance along the other.
        float reachOf(vec2 radii, float other) {
            float share = other == 0.0 ? 0.0 : other / radii.y;
            return radii.x * sqrt(max(0.0, 1.0 - share * share));
        }

        // The part of a sample that the ellipse's edge reaches beyond whole ones, where it is steep to the axis.
        float rim(sampler2D runs, vec2 middle, vec2 radii, vec2 axis) {
            float highest = 0.0;
            float steep = floor(0.75 * radii.y);
            for (float other = -steep; other <= steep; other++) {
                float reach = reachOf(radii, other);
                for (float side = -1.0; side <= 1.0; side += 2.0) {
                    vec2 place = middle + other * axis.yx + side * floor(reach) * axis;
                    highest = max(highest, mix(at(runs, place).x, at(runs, place + side * axis).x, fract(reach)));
                }
            }
            return highest;
        }

        vec4 dilatedInEllipse(sampler2D runs, vec2 radii, int margin) {
            vec2 middle = here + float(margin);
            float highest = 0.0;
            for (float y = -floor(radii.y); y <= radii.y && highest < 1.0; y++) {
                float reach = floor(reachOf(radii, y));
                int level = int(reach >= 1.0) + int(reach >= 4.0) + int(reach >= 13.0);
                float run = vec4(1, 3, 9, 27)[level];
                for (float x = -reach; x <= reach; x += run) {
                    highest = max(highest, at(runs, middle + vec2(min(x, reach + 1.0 - run), y))[level]);
                }
            }
            if (highest >= 1.0) return vec4(1);
            return vec4(max(highest, max(rim(runs, middle, radii, vec2(1, 0)), rim(runs, middle, radii.yx, vec2(0, 1)))));
        }
        """
}
