import BipackCore
import BipackPlan

/// What an editor asks about one frame.
extension Timeline {
    /// Of the layers whose pictures cover a point of the canvas: from the top down, with each group after its layers.
    package func paths(under point: Point, inFrame frame: Int) -> [String] {
        guard point.x.isFinite, point.y.isFinite else { return [] }
        return root.paths(under: point, frame: frame, time: rate.instant(ofFrame: frame))
    }

    /// Nil unless that layer shows a file's picture in that frame.
    package func sourcePicture(ofLayerAt path: String, inFrame frame: Int) -> (
        file: String, index: Int, time: Rational
    )? {
        guard let layer = root.layer(at: path), layer.frames.contains(frame), case .footage(let footage) = layer.content
        else { return nil }
        let index = layer.clock.frame(of: footage.facts.frames, at: rate.instant(ofFrame: frame))
        let file = footage.numberedFiles.isEmpty ? footage.file : footage.numberedFiles[index]
        return (file, index, footage.facts.frames.start(ofFrame: index))
    }
}

extension PreparedGroup {
    fileprivate func layer(at path: String) -> PreparedLayer? {
        guard let outer = layers.first(where: { path == $0.framing.path || path.hasPrefix($0.framing.path + ".") })
        else {
            return nil
        }
        guard path != outer.framing.path, case .group(let inner) = outer.content else { return outer }
        return inner.layer(at: path)
    }

    fileprivate func paths(under point: Point, frame: Int, time: Rational) -> [String] {
        guard hugs || Rect(size: canvas).contains(Rect(origin: point, size: .zero)) else { return [] }
        return layers.reversed().filter { !$0.isMatte && $0.frames.contains(frame) }.flatMap { layer -> [String] in
            guard let inside = layer.sourcePoint(under: point, frame: frame, time: time) else { return [] }
            guard case .group(let group) = layer.content else { return [layer.framing.path] }
            let found = group.paths(under: inside, frame: frame, time: time)
            return found.isEmpty && group.background == nil ? [] : found + [layer.framing.path]
        }
    }
}

extension PreparedLayer {
    /// The point of its source that lies at a point of its canvas. Nil if it shows nothing there.
    fileprivate func sourcePoint(under point: Point, frame: Int, time: Rational) -> Point? {
        if case .adjustment = content {
            let mask = framing.mask?.value(at: time).mask(on: framing.canvas)
            return mask?.keeps(point / framing.canvas) == true ? point : nil
        }
        guard opacities.product(at: time) > 0, let (natural, geometry) = geometry(frame: frame, time: time),
            geometry.projection.determinant != 0
        else { return nil }
        let inPicture = geometry.projection.inverse * point
        guard all(inPicture .>= 0), all(inPicture .< geometry.size) else { return nil }
        let inSource = geometry.ofSource(natural).inverse * point
        return framing.mask?.value(at: time).mask(on: natural).keeps(inSource / natural) == false ? nil : inSource
    }
}
