import BipackCore

/// Stacks, tracks and the transitions in them.
extension OTIOImporter {
    /// Which half of its items a track plays.
    enum Medium {
        case picture, sound
    }

    /// An item of a track, and what the transitions at its ends ask of it.
    private struct Slot {
        let item: OTIOItem
        let span: Range<Rational>
        let shows: Bool
        /// How much more it plays before its span, and after it.
        var head: Rational = 0
        var tail: Rational = 0
        var keys: JSON = [:]
    }

    func length(of item: OTIOItem) throws -> Rational {
        if let range = item.sourceRange { return range.length }
        switch item.content {
        case .gap, .transition: return 0
        case .clip(let media): return try length(of: media, in: item)
        case .stack(let items): return try items.map(length).max() ?? 0
        case .track(_, let items): return try items.map(length).reduce(0, +)
        }
    }

    /// Nil if it shows nothing.
    ///
    /// - Parameters:
    ///   - span: In its parent, with what transitions add.
    ///   - medium: Nil outside all tracks.
    ///   - origin: The timeline's time at its parent's 0.
    ///   - head: How much of its span lies before its own start.
    func placed(_ item: OTIOItem, at span: Range<Rational>, as medium: Medium?, origin: Rational, head: Rational = 0)
        throws
        -> Placed?
    {
        noteEffects(of: item)
        let skipped = (item.sourceRange?.lowerBound ?? 0) - head
        let innerOrigin = origin + span.lowerBound - skipped
        let keys: JSON?
        switch item.content {
        case .gap, .transition:
            keys = nil
        case .clip(let media):
            keys = self.keys(of: item, media, as: medium ?? .picture, head: head)
        case .stack(let items):
            keys = container(
                item, "group", layers: try layers(ofStack: items, as: medium, origin: innerOrigin), skipping: skipped)
        case .track(let kind, let items):
            let own = try self.medium(of: kind, in: item, within: medium).map {
                try self.items(ofTrack: items, as: $0, origin: innerOrigin)
            }
            if item.keys == nil, skipped == 0, let only = own?.first, own?.count == 1,
                only.span.upperBound <= span.length
            {
                addMarkers(of: item, at: span.shifted(by: origin), head: head)
                return Placed(
                    keys: only.keys, span: only.span.shifted(by: span.lowerBound),
                    isEnabled: item.isEnabled && only.isEnabled)
            }
            return sequence(item, of: own ?? [], at: span, skipping: skipped, origin: origin, head: head)
        }
        addMarkers(of: item, at: span.shifted(by: origin), head: head)
        return keys.flatMap { span.isEmpty ? nil : Placed(keys: $0, span: span, isEnabled: item.isEnabled) }
    }

    /// One that Bipack has written starts with its first item, since its own keys count from there.
    private func sequence(
        _ item: OTIOItem, of items: [Placed], at span: Range<Rational>, skipping skipped: Rational, origin: Rational,
        head: Rational
    ) -> Placed? {
        addMarkers(of: item, at: span.shifted(by: origin), head: head)
        let start = item.keys != nil && item.sourceRange == nil && head == 0 ? items.first?.span.lowerBound ?? 0 : 0
        var end = start
        let layers = items.map { placed in
            defer { end = placed.isEnabled ? placed.span.upperBound : end }
            return layer(placed, from: end)
        }
        let keys = container(item, "sequence", layers: layers, skipping: skipped)
        let own = min(span.lowerBound + start, span.upperBound)..<span.upperBound
        return keys.flatMap { own.isEmpty ? nil : Placed(keys: $0, span: own, isEnabled: item.isEnabled) }
    }

    private func container(_ item: OTIOItem, _ type: JSON, layers: [JSON], skipping skipped: Rational) -> JSON? {
        guard !layers.isEmpty else { return nil }
        if item.speed != 1 { losses.add("a time warp on a nested track or stack is left out", at: item.label) }
        var keys = item.keys.map(found) ?? [:]
        keys["type"] = type
        keys["part"] = skipped == 0 ? keys["part"]?["of"].map { ["of": $0] } : ["after": skipped.timeJSON]
        keys["layers"] = .array(layers)
        return keys
    }

    private func layers(ofStack items: [OTIOItem], as medium: Medium?, origin: Rational) throws -> [JSON] {
        // A nested sequence stands whole on a video track and on an audio track, and each plays its half.
        let splits = medium == .picture || (medium == .sound && items.contains(where: \.isAudioTrack))
        let played = items.filter { !splits || $0.isAudioTrack == (medium == .sound) }
        let placed = try withoutDoubledSound(played).compactMap {
            try self.placed($0, at: 0..<length(of: $0), as: medium, origin: origin)
        }
        return placed.map { layer($0) }
    }

    /// Premiere and Final Cut give each channel of a stereo clip a track of its own, and a layer plays them all.
    private func withoutDoubledSound(_ tracks: [OTIOItem]) throws -> [OTIOItem] {
        var heard = Set<[AnyHashable]>()
        return try tracks.map { written in
            guard case .track("Audio", var items) = written.content, written.isEnabled else { return written }
            var time: Rational = 0
            for (index, item) in items.enumerated() {
                let length = try length(of: item)
                defer { time += length }
                guard case .clip(let media) = item.content, case .file(let url) = media.source, item.isEnabled,
                    item.keys == nil,
                    !heard.insert([url, time, item.sourceRange, item.speed]).inserted
                else { continue }
                losses.add(
                    "a sound that lies alike on several tracks plays once, with all its channels", at: item.label)
                items[index] = .gap(length)
            }
            var track = written
            track.content = .track(kind: "Audio", items)
            return track
        }
    }

    private func medium(of kind: String, in track: OTIOItem, within outer: Medium?) -> Medium? {
        guard let own = ["video": Medium.picture, "audio": .sound][kind.lowercased()] else {
            losses.add("a track of the kind \(JSON.string(kind).excerpt) is left out", at: track.label)
            return nil
        }
        return outer == .sound ? .sound : own
    }

    private func items(ofTrack items: [OTIOItem], as medium: Medium, origin: Rational) throws -> [Placed] {
        var slots: [Slot] = []
        var transitions: [(item: OTIOItem, next: Int)] = []
        for item in joiningHalves(in: items) {
            guard !item.isTransition else {
                transitions.append((item, slots.count))
                continue
            }
            let start = slots.last?.span.upperBound ?? 0
            slots.append(Slot(item: item, span: try start..<start + length(of: item), shows: shows(item, as: medium)))
        }
        for (transition, next) in transitions where transition.isEnabled {
            apply(transition, before: next, in: &slots)
        }
        return try slots.compactMap { slot in
            let span = slot.span.lowerBound - slot.head..<slot.span.upperBound + slot.tail
            var placed = try placed(slot.item, at: span, as: medium, origin: origin, head: slot.head)
            for member in slot.keys.members ?? [] {
                placed?.keys.insert([member.key: member.value], before: "layers")
            }
            return placed
        }
    }

    /// Both sides play on past their cut, so the track keeps its length. To or from a gap it is a fade.
    private func apply(_ transition: OTIOItem, before next: Int, in slots: inout [Slot]) {
        guard case .transition(let type, let before, let after) = transition.content, before + after > 0 else { return }
        let old = next > 0 ? slots[next - 1] : nil
        let new = next < slots.count ? slots[next] : nil
        let roomBefore =
            old.map { $0.span.length - ($0.shows ? Self.seconds($0.keys["transition"]?["duration"]) - $0.head : 0) }
            ?? 0
        let head = max(0, min(before, roomBefore, new.flatMap { spareTime(before: $0.item) } ?? before))
        let tail = min(after, new?.span.length ?? 0)
        switch (old?.shows == true, new?.shows == true) {
        case (true, true):
            slots[next - 1].tail = tail
            slots[next].head = head
            let cut = slots[next].span.lowerBound
            slots[next].keys["transition"] = keys(
                of: transition, type: type, lasting: rate.snapped(cut + tail) - rate.snapped(cut - head))
            if head + tail < before + after {
                losses.add(
                    "a transition is shorter than it was, since its clips have too little to spare",
                    at: transition.label)
            }
        case (false, true):
            // A gap that the clip before it fades into has that much less room.
            slots[next].head = min(head, roomBefore - (next > 1 ? slots[next - 2].tail : 0))
            slots[next].keys["fadeIn"] = Fade.json(lasting: before + after, skip: before - slots[next].head)
        case (true, false):
            slots[next - 1].tail = tail
            slots[next - 1].keys["fadeOut"] = Fade.json(lasting: before + after, skip: after - tail)
        case (false, false):
            break
        }
    }

    private func keys(of transition: OTIOItem, type: String, lasting duration: Rational) -> JSON? {
        let known = [OTIOItem.dissolve: "dissolve", "SMPTE_Wipe": "wipe"][type]
        // Another program may have given it a type of its own, and left the keys.
        let own = transition.keys.flatMap { known == nil || $0["type"]?.string == known ? $0 : nil }
        if own == nil, known != "dissolve" {
            let shown = known == nil ? "a dissolve" : "a plain wipe"
            losses.add("a transition of the type \(JSON.string(type).excerpt) becomes \(shown)", at: transition.label)
        }
        var keys = own.map(found) ?? ["type": .string(known ?? "dissolve")]
        keys["duration"] = duration.timeJSON
        return duration > 0 ? keys : nil
    }

    private func noteEffects(of item: OTIOItem) {
        for name in item.effects {
            losses.add("the effect \(JSON.string(name).excerpt) is left out", at: item.label)
        }
    }

    /// Those of a clip that lie outside what it plays belong to its file, and are passed over.
    private func addMarkers(of item: OTIOItem, at span: Range<Rational>, head: Rational) {
        let isClip = if case .clip = item.content { true } else { false }
        let speed = isClip && item.speed != 0 ? item.speed : 1
        for marker in item.markers {
            let time = span.lowerBound + head + (marker.time - firstSourceTime(of: item)) / speed
            if !isClip || span.contains(time) { markers.append(OTIOItem.Marker(title: marker.title, time: time)) }
        }
    }
}
