import BipackCore

extension Layer.Layout {
    /// A group that hugs its layers, which stand one after another.
    ///
    /// - Parameter canvas: What percentages are of.
    func arranging(_ layers: [PreparedLayer], canvas: Size) -> PreparedGroup {
        let along = direction == .column ? 1 : 0
        let across = 1 - along
        let gap = gap.pixels(of: canvas[along])
        let padding = padding.pixels(of: canvas)
        let sizes = layers.map { $0.isMatte ? nil : $0.largestSize }
        var side = Point.zero
        side[across] = alignment == .start ? 0 : alignment == .center ? 0.5 : 1
        var slot = Rect(origin: padding, size: sizes.compactMap { $0 }.reduce(.zero, pointwiseMax))
        var end = Point.zero
        var placed = layers
        for case (let index, let size?) in zip(layers.indices, sizes) {
            slot.size[along] = size[along]
            placed[index].framing.placing.slot = (slot, side)
            end = pointwiseMax(end, slot.end + padding)
            slot.origin[along] += size[along] + gap
        }
        // A matte takes no room, and lies in the middle of the layer that it serves.
        for layer in placed {
            layer.matteIndex.map {
                placed[$0].framing.placing.slot = layer.framing.placing.slot.map { ($0.rect, [0.5, 0.5]) }
            }
        }
        return PreparedGroup(canvas: end, layers: placed, hugs: true)
    }
}

extension PreparedLayer {
    /// Before `scale` and `rotation`. Nil for a layer that has no picture.
    fileprivate var largestSize: Size? {
        let times = Set([span.lowerBound, span.upperBound] + framing.sizeKeyframeTimes)
        let frames =
            if case .text(let text) = content { text.pages.map(\.frames.lowerBound) } else { [frames.lowerBound] }
        let sizes = frames.flatMap { frame in times.compactMap { geometry(frame: frame, time: $0)?.geometry.size } }
        return sizes.isEmpty ? nil : sizes.reduce(.zero, pointwiseMax)
    }
}
