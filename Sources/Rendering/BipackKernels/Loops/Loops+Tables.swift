import BipackKernelInterface

extension Loops {
    func lookUp(_ color: ColorBlocks, curves: LookupTable) {
        let axis = Axis(curves)
        let entries = curves.entries
        @inline(__always) func found(_ pixel: ColorLanes) -> ColorLanes {
            let (cell, part) = axis.place(of: pixel)
            @inline(__always) func ends(_ cell: Lanes) -> (below: ColorLanes, above: ColorLanes) {
                let index = cell.truncated
                let below = Quads { UnsafeRawPointer(entries + index[$0]) }
                return (ColorLanes(below), ColorLanes(Quads { UnsafeRawPointer(entries + index[$0] + 1) }))
            }
            let red = ends(cell.red)
            let green = ends(cell.green)
            let blue = ends(cell.blue)
            return ColorLanes(
                red: interpolate(red.below.red, red.above.red, by: part.red),
                green: interpolate(green.below.green, green.above.green, by: part.green),
                blue: interpolate(blue.below.blue, blue.above.blue, by: part.blue))
        }
        change(color, into: color, found)
    }

    func lookUp(_ color: ColorBlocks, cube: LookupTable, scratch: Block<Float>) {
        let axis = Axis(cube)
        let entries = cube.entries
        let size = Integers(cube.size).values
        let diagonal = 1 + cube.size + cube.size * cube.size
        // Floats count the entries of any cube exactly, and multiply faster than integers.
        let steps = ColorLanes(red: 1, green: size, blue: size * size)
        let corners = scratch[0]
        let firsts = scratch[1]
        let seconds = scratch[2]
        for y in 0..<color.first.height {
            let pixels = Row(color, y)
            // Three short loops, since a processor pipelines the iterations of a short loop and not those of a long
            // one.
            @inline(__always) func findCell(_ span: Span) {
                let (cell, part) = axis.place(of: pixels[span])
                corners[span] = cell.red + size * (cell.green + size * cell.blue)
                pixels[span] = part
            }
            // It runs from the cell's corner along the axis of the largest part, then along that of the middle one.
            @inline(__always) func findTetrahedron(_ span: Span) {
                let corner = corners[span]
                let part = pixels[span]
                let r = part.red
                let g = part.green
                let b = part.blue
                let most = larger(r, larger(g, b))
                let least = smaller(r, smaller(g, b))
                let firstStep = (r >= most).choose(steps.red, else: (g >= most).choose(steps.green, else: steps.blue))
                let lastStep = (b <= least).choose(steps.blue, else: (g <= least).choose(steps.green, else: steps.red))
                corners[indicesAt: span] = corner.truncated << 2
                firsts[indicesAt: span] = (corner + firstStep).truncated << 2
                seconds[indicesAt: span] = (corner - lastStep).truncated << 2
                pixels[span] = ColorLanes(red: most, green: r + g + b - most - least, blue: least)
            }
            @inline(__always) func mix(_ span: Span) {
                @inline(__always) func colors(_ indices: UnsafeMutablePointer<Float>, past start: Int = 0) -> ColorLanes
                {
                    let table = UnsafeRawPointer(entries + start)
                    return ColorLanes(Quads { table + 4 * indices.index(ofLane: $0, at: span) })
                }
                let start = colors(corners)
                let first = colors(firsts)
                let shares = pixels[span]
                let second = colors(seconds, past: diagonal)
                let end = colors(corners, past: diagonal)
                let near = start + shares.red * (first - start)
                pixels[span] = near + (shares.green * (second - first) + shares.blue * (end - second))
            }
            forEachSpan(of: color.first.width, findCell)
            forEachSpan(of: color.first.width, findTetrahedron)
            forEachSpan(of: color.first.width, mix)
        }
    }
}

extension ColorLanes {
    /// From a table's entries.
    @inline(__always) fileprivate init(_ entries: Quads) {
        let (red, green, blue, _) = entries.planar
        self.init(red: red, green: green, blue: blue)
    }
}

/// Where colours fall along a table's axes.
private struct Axis {
    private let gain: ColorLanes
    private let offset: ColorLanes
    private let last: Lanes

    @inline(__always) init(_ table: LookupTable) {
        gain = ColorLanes(table.gain)
        offset = ColorLanes(table.offset)
        last = Integers(table.size - 1).values
    }

    /// The cell of each channel, and how far into it.
    @inline(__always) func place(of pixel: ColorLanes) -> (cell: ColorLanes, part: ColorLanes) {
        let scaled = ColorLanes(
            red: pixel.red * gain.red, green: pixel.green * gain.green, blue: pixel.blue * gain.blue)
        let held = (scaled + offset).clamped(upTo: last)
        @inline(__always) func whole(_ value: Lanes) -> Lanes { smaller(value, last - 1).truncated.values }
        let cell = ColorLanes(red: whole(held.red), green: whole(held.green), blue: whole(held.blue))
        return (cell, held - cell)
    }
}
