import BipackCore

/// The timing that an editor shows and cannot read off the project file: when each layer and each keyframe is.
package struct TimelineOverview: Sendable {
    /// One enabled layer.
    package struct Entry: Sendable {
        package let path: String
        package let span: Range<Rational>
        package let timeMap: TimeMap
        /// The length of its file. Nil for a layer that is no clip.
        package let fileLength: Rational?
        package let hasSound: Bool

        init(_ timing: Timing, span: Range<Rational>) {
            path = timing.layer.path
            self.span = span
            timeMap = timing.timeMap
            fileLength = timing.layer.clip == nil ? nil : timing.source.facts.lateSoundEnd ?? timing.source.length
            hasSound = timing.source.facts.sound != nil
        }
    }

    package struct Animation: Sendable {
        package let path: String
        /// Of its keyframes, in the project's seconds.
        package let times: [Rational]
        package let value: @Sendable (_ time: Rational) -> JSON

        /// - Parameter origin: The project's time at the curve's time 0.
        init(_ curve: Curve<some JSONWritable & Interpolable>, path: String, from origin: Rational = 0) {
            self.path = path
            times = curve.keyframes.map { origin + $0.time }
            value = { curve.value(at: $0 - origin).json }
        }
    }

    package var layers: [Entry] = []
    package var animations: [Animation] = []

    mutating func add(_ timing: Timing, span: Range<Rational>) {
        layers.append(Entry(timing, span: span))
        if case .ramp(let ramp) = timing.timeMap.speed {
            animations.append(Animation(ramp.curve, path: timing.layer.path + ".speed", from: span.lowerBound))
        }
    }
}

/// Where a layer's picture is in one frame.
package struct Placement: Sendable {
    package let path: String
    /// In the project's canvas: clockwise from the picture's own top left.
    package let corners: [Point]
    package let pivot: Point
    /// The value of `position` that puts the layer here.
    package let position: Point
    /// From the canvas of its group to the project's, and the size of the former.
    package let parent: Transform
    package let canvas: Size
}

extension Timeline {
    /// From the bottom up, each group before its layers.
    package func placements(inFrame frame: Int) -> [Placement] {
        root.placements(frame: frame, time: rate.instant(ofFrame: frame), parent: .identity)
    }
}

extension PreparedGroup {
    fileprivate func placements(frame: Int, time: Rational, parent: Transform) -> [Placement] {
        layers.filter { $0.frames.contains(frame) }.flatMap { layer -> [Placement] in
            guard let (natural, geometry) = layer.geometry(frame: frame, time: time) else { return [] }
            let placing = layer.framing.placing
            let corners = Rect(size: geometry.size).corners.map { parent * (geometry.projection * $0) }
            let own = Placement(
                path: layer.framing.path, corners: corners,
                pivot: parent * (geometry.projection * (placing.anchor * geometry.size)),
                position: placing.position(of: geometry.subject, at: time), parent: parent, canvas: canvas)
            // The layers of a group that is in perspective cannot be placed by an affine map.
            guard case .group(let inner) = layer.content, let transform = geometry.projection.transform else {
                return [own]
            }
            let fitting = Transform(
                scale: geometry.sourceRect.size / natural, move: geometry.fitted.origin + geometry.sourceRect.origin)
            return [own] + inner.placements(frame: frame, time: time, parent: parent * transform * fitting)
        }
    }
}
