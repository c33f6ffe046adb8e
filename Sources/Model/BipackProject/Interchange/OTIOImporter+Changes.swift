import BipackCore

/// A clip that Bipack wrote has its layer's keys. What another program has changed in it counts for more than those.
extension OTIOImporter {
    /// The two halves of a clip that was only cut in two are one again, or each would have all its fades and keyframes.
    func joiningHalves(in items: [OTIOItem]) -> [OTIOItem] {
        items.reduce(into: []) { joined, item in
            guard let last = joined.last, item.continues(last, within: rate.tolerance),
                let first = last.sourceRange, let second = item.sourceRange
            else { return joined.append(item) }
            joined[joined.count - 1].sourceRange = first.lowerBound..<first.upperBound + second.length
            joined[joined.count - 1].markers += item.markers
        }
    }

    /// The keys of a clip, and whether they say how it plays its file. They do for a loop, a ramp or a held frame,
    /// as long as the clip starts where it did.
    ///
    /// - Parameter head: How long it plays before its cut.
    func ownKeys(of item: OTIOItem, head: Rational) -> (keys: JSON, hasSourceTimes: Bool) {
        let keys = item.keys ?? [:]
        guard let written = item.written, written.hasSourceTimes else { return (keys, false) }
        let shifts = [firstSourceTime(of: item) - written.sourceStart, head - written.head]
        let isInPlace = shifts.allSatisfy { $0.magnitude < rate.frameDuration / 2 }
        guard !isInPlace || (item.speed - written.speed).magnitude > Rational(1, 1000) else { return (keys, true) }
        losses.add(
            "a loop, a ramp or a held frame whose start or speed has been changed is now a plain clip", at: item.label)
        return (OTIOExporter.sourceKeys.reduce(keys.setting("loop", nil)) { $0.setting($1, nil) }, false)
    }
}

extension OTIOItem {
    /// Programs differ in whether the second half of a clip with a time warp starts after the first's length, or
    /// after what that has played.
    fileprivate func continues(_ first: OTIOItem, within tolerance: Rational) -> Bool {
        guard let written, written == first.written, keys == first.keys, name == first.name, speed == first.speed,
            isEnabled == first.isEnabled, effects == first.effects, let before = first.sourceRange,
            let start = sourceRange?.lowerBound
        else { return false }
        let steps = [before.length, before.length * speed].filter { $0 != 0 }
        return steps.contains { (before.lowerBound + $0 - start).magnitude <= tolerance }
    }
}
