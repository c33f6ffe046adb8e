import BipackKernelInterface

extension Loops {
    func lookUp(_ color: ColorBlocks, curves: LookupTable) {
        let entries = UnsafeRawPointer(curves.entries).assumingMemoryBound(to: Float.self)
        @inline(__always) func run(_ plane: Block<Float>, channel: Int, gain: Float, offset: Float) {
            for y in 0..<plane.height {
                let values = plane[y]
                for x in 0..<plane.width {
                    let (cell, part) = place(values[x] * gain + offset, size: curves.size)
                    let below = entries + 4 * Int(cell) + channel
                    values[x] = below[0] + part * (below[4] - below[0])
                }
            }
        }
        run(color.first, channel: 0, gain: curves.gain.first, offset: curves.offset.first)
        run(color.second, channel: 1, gain: curves.gain.second, offset: curves.offset.second)
        run(color.third, channel: 2, gain: curves.gain.third, offset: curves.offset.third)
    }

    func lookUp(_ color: ColorBlocks, cube: LookupTable, scratch: Block<Float>) {
        let size = Int32(truncatingIfNeeded: cube.size)
        let diagonal = 1 &+ size &+ size &* size
        @inline(__always) func integers(_ row: Int) -> UnsafeMutablePointer<Int32> {
            UnsafeMutableRawPointer(scratch[row]).assumingMemoryBound(to: Int32.self)
        }
        let (corners, firstSteps, secondSteps) = (integers(0), integers(1), integers(2))
        let width = color.first.width

        for y in 0..<color.first.height {
            let (reds, greens, blues) = (color.first[y], color.second[y], color.third[y])
            // A tetrahedron runs from a cell's corner along the axis of the largest part, then that of the middle one.
            // Finding it vectorises across pixels, and leaves the parts, in order, in the colour's own rows.
            for x in 0..<width {
                let (red, r) = place(reds[x] * cube.gain.first + cube.offset.first, size: cube.size)
                let (green, g) = place(greens[x] * cube.gain.second + cube.offset.second, size: cube.size)
                let (blue, b) = place(blues[x] * cube.gain.third + cube.offset.third, size: cube.size)
                corners[x] = red &+ size &* (green &+ size &* blue)
                (reds[x], greens[x], blues[x]) = (r, g, b)
            }
            for x in 0..<width {
                let (r, g, b) = (reds[x], greens[x], blues[x])
                let (most, least) = (larger(r, larger(g, b)), smaller(r, smaller(g, b)))
                firstSteps[x] = r == most ? 1 : g == most ? size : size &* size
                secondSteps[x] = diagonal &- (b == least ? size &* size : g == least ? size : 1)
                (reds[x], greens[x], blues[x]) = (most, r + g + b - most - least, least)
            }
            for x in 0..<width {
                let corner = cube.entries + Int(corners[x])
                let (start, first) = (corner[0], corner[Int(firstSteps[x])])
                let (second, end) = (corner[Int(secondSteps[x])], corner[Int(diagonal)])
                let near: SIMD4<Float> = start + reds[x] * (first - start)
                let far: SIMD4<Float> = greens[x] * (second - first) + blues[x] * (end - second)
                let result = near + far
                (reds[x], greens[x], blues[x]) = (result.x, result.y, result.z)
            }
        }
    }
}

/// The cell of a table that a position falls in, and how far into it.
@inline(__always)
private func place(_ position: Float, size: Int) -> (cell: Int32, part: Float) {
    let held = clamp(position, 0, float(size - 1))
    let cell = Int32(smaller(held, float(size - 2)))
    return (cell, held - Float(cell))
}
