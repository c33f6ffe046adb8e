import BipackCore
import BipackKernelInterface

/// One component of a picture as a decoder left it: whole bytes or words, at steps that are counted in samples.
package struct StoredComponent {
    package let base: UnsafeRawPointer
    package let size: PixelSize
    package let xStep: Int
    package let yStep: Int

    package init(base: UnsafeRawPointer, size: PixelSize, xStep: Int, yStep: Int) {
        self.base = base
        self.size = size
        self.xStep = xStep
        self.yStep = yStep
    }
}

extension Picture {
    /// An upright copy in planes.
    package init(
        gathering components: [StoredComponent], format stored: PictureFormat, orientation: Orientation,
        pool: BufferPool
    ) {
        var format = stored
        format.chroma = orientation.upright(stored.chroma, in: components[0].size)
        self.init(size: orientation.upright(components[0].size), format: format, pool: pool)
        for (component, plane) in zip(components, planes) {
            component.copy(to: plane, orientation: orientation, bytesPerSample: format.bytesPerSample)
        }
    }

    /// The same for pixels whose components lie side by side.
    ///
    /// - Parameter order: Where in a pixel each plane's sample is. A pixel has as many samples as this has entries.
    package init(
        interleaved pixels: UnsafeRawPointer, size: PixelSize, bytesPerRow: Int, order: [Int] = [0, 1, 2, 3],
        format: PictureFormat, orientation: Orientation = .upright, pool: BufferPool
    ) {
        let width = format.bytesPerSample
        let components = order.map {
            StoredComponent(base: pixels + $0 * width, size: size, xStep: order.count, yStep: bytesPerRow / width)
        }
        self.init(gathering: components, format: format, orientation: orientation, pool: pool)
    }
}

extension Picture {
    /// Writes an `rgba` picture's pixels side by side, row after row.
    package func interleave(into bytes: UnsafeMutableRawBufferPointer) {
        guard format == .rgba, bytes.count >= 4 * size.area, let base = bytes.baseAddress else { fatalError("no room") }
        let blocks = planes.map(Block<UInt8>.init)
        let width = size.width
        for y in 0..<size.height {
            let reds = blocks[0][y]
            let greens = blocks[1][y]
            let blues = blocks[2][y]
            let alphas = blocks[3][y]
            let row = base.assumingMemoryBound(to: UInt8.self) + 4 * y * width
            for x in 0..<width {
                row[4 * x] = reds[x]
                row[4 * x + 1] = greens[x]
                row[4 * x + 2] = blues[x]
                row[4 * x + 3] = alphas[x]
            }
        }
        withExtendedLifetime(owner) {}
    }
}

extension StoredComponent {
    fileprivate func copy(to plane: Picture.Plane, orientation: Orientation, bytesPerSample: Int) {
        let across = orientation.reversesX ? -xStep : xStep
        let down = orientation.reversesY ? -yStep : yStep
        let firstSample =
            (orientation.reversesX ? (size.width - 1) * xStep : 0)
            + (orientation.reversesY ? (size.height - 1) * yStep : 0)
        let xStep = orientation.swapsAxes ? down : across
        let yStep = orientation.swapsAxes ? across : down
        if bytesPerSample == 1 {
            let first = base.assumingMemoryBound(to: UInt8.self) + firstSample
            fastestKernels.gather(first, xStep: xStep, yStep: yStep, into: Block(plane))
        } else {
            let first = base.assumingMemoryBound(to: UInt16.self) + firstSample
            fastestKernels.gather(first, xStep: xStep, yStep: yStep, into: Block(plane))
        }
    }
}
