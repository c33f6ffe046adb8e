import BipackKernelInterface

extension Loops {
    func raise(_ block: Block<Float>, to first: Block<Float>, _ second: Block<Float>) {
        for y in 0..<block.height {
            let values = block[y]
            let firsts = first[y]
            let seconds = second[y]
            @inline(__always) func body(_ x: Span) { values[x] = larger(values[x], larger(firsts[x], seconds[x])) }
            guard block.width >= 8 else {
                forEachSpan(of: block.width, body)
                continue
            }
            // The last span overlaps the one before it. It is read first, since reading what is partly just written stalls.
            let last = Span(x: block.width - 8, isWhole: true)
            let end = larger(values[last], larger(firsts[last], seconds[last]))
            forEachSpanUnrolled(of: (block.width - 1) & -8, body)
            values[last] = end
        }
    }

    func raise(
        _ values: Block<Float>, to source: Block<Float>, probes: UnsafePointer<Probe>, count: Int,
        into result: Block<Float>
    ) {
        let stride = source.stride
        // Two rows at a time share the work of following a probe. An odd last row is taken twice.
        for pair in 0..<(result.height + 1) / 2 {
            let upper = 2 * pair
            let lower = upper + 1 < result.height ? upper + 1 : upper
            @inline(__always) func body(_ x: Span) {
                @inline(__always) func rise(_ y: Int) -> Lanes {
                    let beside = larger(values[y + 1][x], values[y + 1][x + 2])
                    return larger(beside, larger(values[y][x + 1], values[y + 2][x + 1])) - values[y + 1][x + 1]
                }
                var highest = (values[upper + 1][x + 1], values[lower + 1][x + 1])
                for index in 0..<((larger(rise(upper), rise(lower)) > 0).holdsAnywhere ? count : 0) {
                    let probe = probes[index]
                    @inline(__always) func found(_ y: Int) -> Lanes {
                        let near = source[y][x + (probe.near.y * stride + probe.near.x)]
                        let far = source[y][x + (probe.far.y * stride + probe.far.x)]
                        return interpolate(near, far, by: Lanes(probe.share))
                    }
                    highest = (larger(highest.0, found(upper)), larger(highest.1, found(lower)))
                }
                (result[upper][x], result[lower][x]) = highest
            }
            forEachSpan(of: result.width, body)
        }
    }
}
