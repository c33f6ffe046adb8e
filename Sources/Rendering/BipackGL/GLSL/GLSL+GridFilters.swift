extension GLSL {
    /// As the CPU renderer's filters of a `CellGrid`.
    static let gridFilters = """
        vec4 extreme(sampler2D grid, float reach, float side) {
            vec4 found = side * fetch(grid);
            for (float y = -reach; y <= reach; y++) {
                for (float x = -reach; x <= reach; x++) found = max(found, side * at(grid, here + vec2(x, y)));
            }
            return side * found;
        }

        vec4 dilated(sampler2D grid, float reach) { return extreme(grid, reach, 1.0); }
        vec4 eroded(sampler2D grid, float reach) { return extreme(grid, reach, -1.0); }
        vec4 weighted(vec4 value, vec4 weight) { return weight.x * vec4(value.rgb, 1); }

        // Blurred by 1, 2, 1 along both axes.
        vec4 smoothed(sampler2D grid, vec2 place) {
            vec4 sum = vec4(0);
            for (float y = -1.0; y <= 1.0; y++) {
                for (float x = -1.0; x <= 1.0; x++) sum += (2.0 - abs(x)) * (2.0 - abs(y)) * at(grid, place + vec2(x, y));
            }
            return sum / 16.0;
        }

        vec4 smoothed(sampler2D grid) { return smoothed(grid, here); }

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
}
