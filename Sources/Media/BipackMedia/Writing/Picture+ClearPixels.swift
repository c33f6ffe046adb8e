import BipackCore

extension Picture {
    /// The same 8-bit RGBA picture, with each clear pixel in the colour of what shows near it. Left black, clear pixels
    /// would tint the edge wherever pixels share their chroma.
    func withColorInClearPixels(pool: BufferPool) -> Picture {
        let result = Picture(size: size, format: format, pool: pool)
        let colors = ColorCells(of: self).filled()
        for y in 0..<size.height {
            let alpha = row(y, of: 3)
            for plane in 0..<4 {
                let own = row(y, of: plane)
                let written = result.row(y, of: plane)
                for x in 0..<size.width {
                    written[x] = alpha[x] > 0 || plane == 3 ? own[x] : UInt8(colors.color(x / 2, y / 2)[plane])
                }
            }
        }
        return result
    }

    fileprivate func row(_ y: Int, of plane: Int) -> UnsafeMutablePointer<UInt8> {
        (planes[plane].base + y * planes[plane].bytesPerRow).assumingMemoryBound(to: UInt8.self)
    }
}

/// Sums of premultiplied colour and alpha over the cells of a grid.
private struct ColorCells {
    private let size: PixelSize
    private var sums: [SIMD4<Float>]

    private init(halfOf full: PixelSize, value: (_ x: Int, _ y: Int) -> SIMD4<Float>) {
        size = PixelSize((full.width + 1) / 2, (full.height + 1) / 2)
        sums = Array(repeating: .zero, count: size.area)
        for y in 0..<full.height {
            for x in 0..<full.width {
                sums[y / 2 * size.width + x / 2] += value(x, y)
            }
        }
    }

    /// With a cell for every two by two pixels.
    init(of picture: Picture) {
        self.init(halfOf: picture.size) { x, y in
            let value = { (plane: Int) in Float(picture.row(y, of: plane)[x]) }
            return value(3) == 0 ? .zero : SIMD4(value(0), value(1), value(2), 1) * value(3)
        }
    }

    /// From 0 to 255.
    func color(_ x: Int, _ y: Int) -> SIMD4<Float> {
        let sum = sums[y * size.width + x]
        return sum.w > 0 ? pointwiseMin(sum / sum.w + 0.5, SIMD4(repeating: 255)) : .zero
    }

    /// An empty cell takes the colour of its neighbours or, if those are empty too, that of a coarser grid.
    func filled() -> ColorCells {
        guard size.area > 1 else { return self }
        let coarser = ColorCells(halfOf: size) { sums[$1 * size.width + $0] }.filled()
        var result = self
        for y in 0..<size.height {
            for x in 0..<size.width where sums[y * size.width + x].w == 0 {
                let near = sum(around: x, y)
                result.sums[y * size.width + x] = near.w > 0 ? near : coarser.sums[y / 2 * coarser.size.width + x / 2]
            }
        }
        return result
    }

    private func sum(around x: Int, _ y: Int) -> SIMD4<Float> {
        var total = SIMD4<Float>.zero
        for row in max(0, y - 1)...min(size.height - 1, y + 1) {
            for column in max(0, x - 1)...min(size.width - 1, x + 1) {
                total += sums[row * size.width + column]
            }
        }
        return total
    }
}
