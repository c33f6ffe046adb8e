import BipackCore

extension KeyEdit {
    /// A key that decides when a layer ends, or what it plays, is set by the `Edit` that keeps all else as it was.
    /// Nil for any other key.
    ///
    /// - Parameter edited: The project that this key edit gives by itself.
    package func timelineEdit(givingKeyOf edited: JSON, timeline: Timeline) -> Edit? {
        guard let name = path.stepsInLayer.first?.key,
            let entry = timeline.overview.entry(writtenAt: path.layer.description)
        else { return nil }
        let layer = LayerLocator.places(path.layerPlaces)
        let value = edited[at: path.layer.appending(name)]
        switch name {
        case "speed": return .setSpeed(layer, value)
        case "reverse": return .setReversed(layer, value?.flag == true)
        case "transition": return .fitTransition(layer, value?.setting("part", nil))
        case "duration": return value.flatMap { trim(entry, toLength: $0, timeline: timeline) }
        default: return nil
        }
    }

    /// Nil for a length that is no plain time.
    private func trim(_ entry: TimelineOverview.Entry, toLength written: JSON, timeline: Timeline) -> Edit? {
        guard let length = try? ValueFormat.time.value(of: written, named: "duration") else { return nil }
        let end = entry.span.lowerBound + length.seconds(at: timeline.rate)
        return .trimEnd(.places(path.layerPlaces), to: end.timeJSON, ripples: timeline.overview.isInSequence(path))
    }
}
