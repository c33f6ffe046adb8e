import BipackKernelInterface

extension Loops {
    func isNear(_ block: Block<Float>, to value: Float, within distance: Float) -> Bool {
        for y in 0..<block.height {
            let values = block[y]
            var largest: Lanes = 0
            forEachSpan(of: block.width) { largest = larger((values[$0] - Lanes(value)).magnitude, largest) }
            if (largest > Lanes(distance)).holdsAnywhere { return false }
        }
        return true
    }

    func mark(
        _ block: Block<Float>, awayFrom value: Float, by distance: Float, isHalved: Bool,
        in marks: UnsafeMutablePointer<UInt64>
    ) {
        let height = isHalved ? 2 : 4
        let shift = isHalved ? 2 : 3
        for cellRow in 0..<(block.height + height - 1) / height {
            // Past the last row of the cell or of the block, that row repeats.
            let last = cellRow * height + height < block.height ? cellRow * height + height - 1 : block.height - 1
            @inline(__always) func row(_ y: Int) -> UnsafeMutablePointer<Float> {
                block[cellRow * height + y < last ? cellRow * height + y : last]
            }
            let rows = (row(0), row(1), row(2), row(3))
            let known = marks[cellRow]
            var found = known
            @inline(__always) func body(_ x: Span) {
                let cells: UInt64 = isHalved ? 3 : 1
                guard (known &>> (x.x &>> shift)) & cells != cells else { return }
                @inline(__always) func away(_ row: UnsafeMutablePointer<Float>) -> Lanes {
                    (row[x] - Lanes(value)).magnitude
                }
                let furthest = larger(larger(away(rows.0), away(rows.1)), larger(away(rows.2), away(rows.3)))
                let lanes = (furthest > Lanes(distance)).lanes
                found |= (lanes & 0x0F == 0 ? 0 : 1) &<< (x.column(ofLane: 0) &>> shift)
                found |= (lanes & 0xF0 == 0 ? 0 : 1) &<< (x.column(ofLane: 4) &>> shift)
            }
            forEachSpan(of: block.width, body)
            marks[cellRow] = found
        }
    }
}
