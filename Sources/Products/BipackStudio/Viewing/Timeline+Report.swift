import BipackCore
import BipackProject

/// What the page is told of a prepared project. Its types are in `Page/core/types.js`. The page knows the layers as they
/// are written, so it is told of one copy of a layer that `each` repeats.
extension Timeline {
    /// How many steps a speed ramp or a changing volume is given in.
    private static let steps = 128

    var report: JSON {
        let found = autoValues.map { JSON.Member("\($0.effect).\($0.parameter)", $0.value.json) }
        return [
            "size": canvas.json, "fps": JSON(rate.perSecond.double), "frameCount": JSON(frameCount),
            "hasDuration": .bool(hasDuration), "hasSound": .bool(!mix.tracks.isEmpty),
            "spans": .object(layerReports),
            "keyframes": .byWrittenPath(overview.animations.map { JSON.Member($0.path, .array($0.times.map(frame))) }),
            "found": .byWrittenPath(found),
        ]
    }

    func report(ofFrame index: Int) -> JSON {
        let values = overview.animations.map { JSON.Member($0.path, $0.value(rate.instant(ofFrame: index))) }
        return [
            "index": JSON(index), "values": .byWrittenPath(values),
            "placements": .array(placements(inFrame: index).compactMap(\.report)),
        ]
    }

    private func frame(_ time: Rational) -> JSON { JSON(rate.firstFrame(from: time)) }

    /// The copies of a layer are one bar, from the first start to the last end.
    private var layerReports: [JSON.Member] {
        var copies = Dictionary(grouping: overview.layers, by: \.path.withoutCopyNumbers)
        let volumes = Dictionary(overview.animations.map { ($0.path, $0) }) { first, _ in first }
        return overview.layers.compactMap { layer in
            copies.removeValue(forKey: layer.path.withoutCopyNumbers).map { all in
                let span = all.reduce(layer.span) { $0.joined(with: $1.span) }
                let gains = volumes[layer.path + ".volume"].map { volume in samples(of: span, volume.value) }
                return JSON.Member(
                    layer.path.withoutCopyNumbers, report(of: layer, during: span).setting("gains", gains))
            }
        }
    }

    private func report(of layer: TimelineOverview.Entry, during span: Range<Rational>) -> JSON {
        var report: JSON = [
            "start": frame(span.lowerBound), "end": frame(span.upperBound), "source": layer.source ?? .null,
            "speed": JSON(layer.timeMap.speed(at: 0)), "distances": rampDistances(of: layer),
            "hasSound": .bool(layer.hasSound),
        ]
        report["overlap"] = layer.overlap == 0 ? nil : JSON(rate.nearestFrame(to: layer.overlap))
        report["fadeIn"] = layer.fadeIn.map { [frame($0.lowerBound), frame($0.upperBound)] }
        report["fadeOut"] = layer.fadeOut.map { [frame($0.lowerBound), frame($0.upperBound)] }
        guard let length = layer.fileLength else { return report }
        let holdsLastFrame = layer.timeMap.runsOut(within: span.length)
        report["earliest"] = layer.timeMap.earliestTime(inFileOfLength: length).map { frame(span.lowerBound + $0) }
        report["latest"] =
            holdsLastFrame ? nil : layer.timeMap.latestTime(inFileOfLength: length).map { frame(span.lowerBound + $0) }
        return report
    }

    /// The file's seconds that a speed ramp has played, at even steps from the layer's start to its end.
    private func rampDistances(of layer: TimelineOverview.Entry) -> JSON {
        guard case .ramp = layer.timeMap.speed, !layer.span.isEmpty else { return .null }
        return samples(of: 0..<layer.span.length) {
            JSON((layer.timeMap.distance(at: $0) - layer.timeMap.skipped).double)
        }
    }

    private func samples(of span: Range<Rational>, _ value: (Rational) -> JSON) -> JSON {
        .array((0...Self.steps).map { value(span.lowerBound + span.length * Rational($0, Self.steps)) })
    }
}

extension TimelineOverview.Entry {
    fileprivate var source: JSON? {
        fileLength.map { length in
            [
                "start": JSON(timeMap.sourceStart.double), "end": JSON((timeMap.sourceEnd ?? length).double),
                "length": JSON(length.double), "skipped": JSON(timeMap.skipped.double), "loops": .bool(timeMap.loops),
                "isReversed": .bool(timeMap.isReversed),
            ]
        }
    }
}

extension Placement {
    /// Nil within a group in perspective, where the page cannot drag it.
    fileprivate var report: JSON? {
        guard let parent, fromSource.determinant.isNormal else { return nil }
        return [
            "path": .string(path.withoutCopyNumbers), "corners": .array(corners.map(\.json)), "pivot": pivot.json,
            "position": position.json, "canvas": canvas.json, "axes": [parent.xAxis.json, parent.yAxis.json],
            "origin": parent.origin.json, "sourceSize": source.size.json, "sourceOrigin": source.origin.json,
            "fromSource": fromSource.rows, "toSource": fromSource.inverse.rows,
        ]
    }
}

extension Projection {
    fileprivate var rows: JSON { .array([x, y, w].map { [JSON($0.x), JSON($0.y), JSON($0.z)] }) }
}

extension JSON {
    /// Of members with one path but for the numbers of copies, the first counts.
    fileprivate static func byWrittenPath(_ members: [Member]) -> JSON {
        var seen = Set<String>()
        return .object(
            members.map { Member($0.key.withoutCopyNumbers, $0.value) }.filter { seen.insert($0.key).inserted })
    }
}
