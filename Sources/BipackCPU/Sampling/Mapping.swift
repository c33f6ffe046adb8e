import BipackCore

/// Where each point of a target lies in a source: source = target × scale + offset. A negative scale mirrors.
struct Mapping: Hashable {
    let scale: Size
    let offset: Point

    static let identity = Mapping(scale: .one, offset: .zero)

    /// Whether each target pixel is exactly one source pixel.
    var keepsPixels: Bool { scale == .one && offset == offset.rounded(.down) }

    /// The same along one axis, from the samples of one grid to those of another.
    func along(_ axis: Int, from target: SampleGrid, to source: SampleGrid) -> AxisMapping {
        let spacing = source.spacing.size[axis]
        return AxisMapping(
            step: target.spacing.size[axis] * scale[axis] / spacing,
            first: (target.origin[axis] * scale[axis] + offset[axis] - source.origin[axis]) / spacing)
    }
}

/// Target sample i lies at the source's sample `first` + i × `step`, which is mostly between two.
struct AxisMapping: Hashable {
    let step: Double
    let first: Double

    func position(of sample: Int) -> Double { first + Double(sample) * step }
}
