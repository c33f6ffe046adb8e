import BipackCore

/// What an export asks for in place of the project's own. The layout and the timing stay as they are.
package struct Overrides: Hashable, Sendable {
    /// A factor on the size of the output.
    package var scale = 1.0
    /// With either, the output is as large as fits within them.
    package var width: Int?
    package var height: Int?
    package var rate: FrameRate?
    package var colorSpace: ColorSpaceChoice?

    package init() {}

    package var hasBox: Bool { width != nil || height != nil }

    func outputSize(of canvas: PixelSize) -> PixelSize {
        let fitting = [width.map { Double($0) / canvas.size.x }, height.map { Double($0) / canvas.size.y }]
        let factor = fitting.compactMap { $0 }.min() ?? scale
        let scaled = pointwiseMax(.one, (canvas.size * factor).rounded(.toNearestOrAwayFromZero))
        return PixelSize(Int(scaled.x), Int(scaled.y))
    }
}
