import BipackCore

/// Where each point of a target lies in a source: source = target × scale + offset. A negative scale mirrors.
package struct Mapping: Hashable {
    let scale: Size
    let offset: Point

    package static let identity = Mapping(scale: .one, offset: .zero)

    var transform: Transform { Transform(scale: scale, move: offset) }

    /// Whether each target pixel is exactly one source pixel.
    var keepsPixels: Bool { scale == .one && offset == offset.rounded(.down) }

    /// The same along one axis, from the samples of one grid to those of another.
    ///
    /// - Parameter shape: The filter, where the usual one is not wanted.
    package func along(_ axis: Int, from target: SampleGrid, to source: SampleGrid, shape: FilterShape?) -> AxisMapping
    {
        let spacing = source.spacing.size[axis]
        let step = target.spacing.size[axis] * scale[axis] / spacing
        let isChroma = keepsPixels && (step == 0.5 || step == 2)
        return AxisMapping(
            step: step, first: (target.origin[axis] * scale[axis] + offset[axis] - source.origin[axis]) / spacing,
            shape: shape ?? (isChroma ? .linear : .cubic))
    }
}

/// Target sample i lies at the source's sample `first` + i × `step`, which is mostly between two.
package struct AxisMapping: Hashable {
    package let step: Double
    package let first: Double
    package let shape: FilterShape

    /// How far the samples are moved, if they are only copied.
    package var shift: Int? { step == 1 && shape.keepsSamples ? Int32(exactly: first).map(Int.init) : nil }

    /// How far from its position a target reads.
    package var radius: Double { shift == nil ? shape.radius(step: abs(step)) : 0 }

    /// Those of some targets whose positions lie between two, which may be infinite.
    package func targets(from low: Double, to high: Double, among all: Range<Int>) -> Range<Int> {
        guard low <= high else { return 0..<0 }
        let limits = Double(all.lowerBound)...Double(all.upperBound)
        let start = (((step > 0 ? low : high) - first) / step).rounded(.up).clamped(to: limits)
        let end = ((((step > 0 ? high : low) - first) / step).rounded(.down) + 1).clamped(to: limits)
        return Int(start)..<Int(max(start, end))
    }

    package func position(of sample: Int) -> Double { first + Double(sample) * step }
}

extension SampleGrid {
    /// For a plane that holds every pixel of an area.
    package static func full(at area: PixelRect) -> SampleGrid {
        SampleGrid(spacing: full.spacing, origin: full.origin + area.rect.origin)
    }

    /// The samples of a plane that a rectangle touches, and the grid of those alone.
    package func cropped(to rect: Rect, in size: PixelSize) -> (samples: PixelRect, grid: SampleGrid) {
        let step = spacing.size
        // A sample stands for the pixels of its block, wherever in that block it is sited.
        let corner = ((origin - 0.25) / step).rounded(.down) * step
        let kept = PixelRect(covering: Rect(origin: (rect.origin - corner) / step, size: rect.size / step))
            .nearest(in: PixelRect(size: size))
        return (kept, SampleGrid(spacing: spacing, origin: origin + kept.rect.origin * step))
    }
}
