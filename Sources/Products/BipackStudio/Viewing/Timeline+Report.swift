import BipackCore
import BipackProject

/// What the page is told of a prepared project. Its types are in `Page/core/types.js`.
extension Timeline {
    var report: JSON {
        let found = autoValues.map { JSON.Member("\($0.effect).\($0.parameter)", $0.value.json) }
        return [
            "size": canvas.json, "fps": JSON(rate.perSecond.double), "frameCount": JSON(frameCount),
            "hasDuration": .bool(hasDuration), "hasSound": .bool(!mix.tracks.isEmpty),
            "spans": .object(overview.layers.map { JSON.Member($0.path, report(of: $0)) }),
            "keyframes": .object(overview.animations.map { JSON.Member($0.path, .array($0.times.map(frame))) }),
            "found": .object(found),
        ]
    }

    func report(ofFrame index: Int) -> JSON {
        let values = overview.animations.map { JSON.Member($0.path, $0.value(rate.instant(ofFrame: index))) }
        return [
            "index": JSON(index), "values": .object(values),
            "placements": .array(placements(inFrame: index).map(\.report)),
        ]
    }

    private func frame(_ time: Rational) -> JSON { JSON(rate.firstFrame(from: time)) }

    private func report(of layer: TimelineOverview.Entry) -> JSON {
        let timeMap = layer.timeMap
        let source = layer.fileLength.map { length -> JSON in
            [
                "start": JSON(timeMap.sourceStart.double), "end": JSON((timeMap.sourceEnd ?? length).double),
                "length": JSON(length.double), "loops": .bool(timeMap.loops), "isReversed": .bool(timeMap.isReversed),
            ]
        }
        return [
            "start": frame(layer.span.lowerBound), "end": frame(layer.span.upperBound), "source": source ?? .null,
            "speed": JSON(timeMap.speed(at: 0)), "distances": rampDistances(of: layer),
            "hasSound": .bool(layer.hasSound),
        ]
    }

    /// The file's seconds that a speed ramp has played, at even steps from the layer's start to its end.
    private func rampDistances(of layer: TimelineOverview.Entry) -> JSON {
        guard case .ramp = layer.timeMap.speed, !layer.span.isEmpty else { return .null }
        let steps = 128
        return .array(
            (0...steps).map { JSON(layer.timeMap.distance(at: layer.span.length * Rational($0, steps)).double) })
    }
}

extension Placement {
    fileprivate var report: JSON {
        [
            "path": .string(path), "corners": .array(corners.map(\.json)), "pivot": pivot.json,
            "position": position.json, "canvas": canvas.json, "axes": [parent.xAxis.json, parent.yAxis.json],
        ]
    }
}
