import BipackCore

/// Clips and their media.
extension OTIOImporter {
    /// A file, and where in it a clip begins.
    private struct ClipFile {
        var keys: JSON
        let facts: MediaFacts?
        /// From the file's first frame.
        let start: Rational
        let isStill: Bool
    }

    /// In its media's own timecode.
    func firstSourceTime(of item: OTIOItem) -> Rational {
        let media: OTIOMedia? = if case .clip(let media) = item.content { media } else { nil }
        return (item.sourceRange ?? media?.availableRange)?.lowerBound ?? 0
    }

    func length(of media: OTIOMedia, in item: OTIOItem) throws -> Rational {
        let facts = file(of: item, media)?.facts
        guard let length = media.availableRange?.length ?? facts?.picture?.frames.duration ?? facts?.sound?.end else {
            throw Problem.invalid(
                nil, "the clip \(item.label) has no length", advice: "it needs a source_range, or its file")
        }
        return length
    }

    /// Whether it becomes a layer that is enabled.
    func shows(_ item: OTIOItem, as medium: Medium) -> Bool {
        guard item.isEnabled, (try? length(of: item)) ?? 0 > 0 else { return false }
        guard case .clip(let media) = item.content else { return item.children.contains { shows($0, as: medium) } }
        let noted = losses
        defer { losses = noted }
        return keys(of: item, media, as: medium, head: 0) != nil
    }

    /// For how long it could play before its start. Nil if there is no limit.
    func spareTime(before item: OTIOItem) -> Rational? {
        guard case .clip(let media) = item.content, item.speed > 0, let file = file(of: item, media), !file.isStill
        else {
            return nil
        }
        return rate.instant(ofFrame: (max(0, file.start) / item.speed * rate.perSecond).floor)
    }

    /// Nil if it is a gap.
    func keys(of item: OTIOItem, _ media: OTIOMedia, as medium: Medium, head: Rational) -> JSON? {
        if case .generator(let kind, let parameters) = media.source {
            return keys(ofGenerator: kind, parameters: parameters, in: item, as: medium)
        }
        guard let file = playedFile(of: item, media, as: medium) else { return nil }
        var (own, hasSourceTimes) = ownKeys(of: item, head: head)
        own["src"] = nil
        let isImage = medium == .picture && (file.isStill || own["type"] == "image")
        var keys: JSON = ["type": medium == .sound ? "audio" : isImage ? "image" : "video"]
        own["type"] = nil
        for member in (file.keys.members ?? []) + (found(own).members ?? []) {
            keys[member.key] = member.value
        }
        guard !isImage else { return item.keys == nil ? keys.setting("fit", "contain") : keys }
        if !hasSourceTimes { addSourceTimes(to: &keys, of: item, file: file, head: head) }
        // A video track is silent. Its sound, if the cut has kept it, is on an audio track.
        return medium == .picture && file.facts?.sounds.isEmpty != true ? keys.setting("volume", JSON(0)) : keys
    }

    /// Nil, with a warning, if it has no file with that medium.
    private func playedFile(of item: OTIOItem, _ media: OTIOMedia, as medium: Medium) -> ClipFile? {
        guard let file = file(of: item, media) else {
            losses.add("a clip that names no file is a gap", at: item.label)
            return nil
        }
        if case .missing = media.source {
            losses.add("a clip with no URL plays the file that has its name", at: item.label)
        }
        let hasMedium = file.facts.map { medium == .sound ? $0.sound != nil : $0.picture != nil }
        guard hasMedium ?? !(medium == .sound && file.isStill) else {
            losses.add("a clip whose file has no \(medium) is a gap", at: item.label)
            return nil
        }
        if finder.hasFile(named: item.name), file.keys["src"]?.string?.fileName != item.name {
            losses.add("a clip has the name of one file and the URL of another, which plays", at: item.label)
        }
        return file
    }

    private func addSourceTimes(to keys: inout JSON, of item: OTIOItem, file: ClipFile, head: Rational) {
        let speed = item.speed == 0 ? 0 : item.speed.magnitude.clamped(to: Rational(1, 1000)...1000)
        if file.start < -rate.tolerance {
            losses.add("a clip that starts before its media does plays that from its start", at: item.label)
        }
        let start = max(0, file.start - (item.speed < 0 ? 0 : head * speed))
        keys["speed"] = speed == 1 ? nil : JSON(speed.double)
        guard item.speed < 0 else {
            keys["sourceStart"] = start > 0 ? start.timeJSON : nil
            return
        }
        // Backwards, its start is the first frame that it shows. If too little lies before that, it is meant as the last.
        let frame = (file.facts?.picture?.frames.rate ?? item.rate ?? rate).frameDuration
        let played = ((try? length(of: item)) ?? 0) * speed
        let startsWithLast = start + frame + 2 * frame * speed < played
        if startsWithLast {
            losses.add(
                "a reversed clip has too little of its file before its start, so that is taken as its last frame",
                at: item.label)
        }
        keys["sourceEnd"] = (start + (startsWithLast ? played : frame) + head * speed).timeJSON
        keys["reverse"] = .bool(true)
    }

    private func keys(ofGenerator kind: String, parameters: JSON, in item: OTIOItem, as medium: Medium) -> JSON? {
        if let own = item.keys.map(found) {
            let color = own["type"] == "color" ? Self.color(in: parameters) : nil
            return color.map { own.setting("color", .string($0)) } ?? own
        }
        guard medium == .picture, let color = kind.lowercased() == "black" ? "black" : Self.color(in: parameters) else {
            losses.add("a clip of the generator \(JSON.string(kind).excerpt) is a gap", at: item.label)
            return nil
        }
        return ["type": "color", "color": .string(color)]
    }

    private static func color(in parameters: JSON) -> String? {
        let written = (parameters["color"] ?? parameters["kdenlive"]?["color"])?.string?.replacing("0x", with: "#")
        return written.flatMap { Color(text: $0) == nil ? nil : $0 }
    }

    private func file(of item: OTIOItem, _ media: OTIOMedia) -> ClipFile? {
        let first = firstSourceTime(of: item)
        switch media.source {
        case .missing where finder.hasFile(named: item.name):
            // An edit decision list has no URLs, and its clips bear the names of their files.
            return file(of: item, OTIOMedia(source: .file(url: item.name), availableRange: media.availableRange))
        case .missing, .generator:
            return nil
        case .file(let url):
            let found = finder.file(at: url)
            // An edit decision list knows no ranges of media, and counts in the timecode that the file has.
            let timecode = found.facts?.picture?.timecode.flatMap { $0 <= first + self.rate.frameDuration ? $0 : nil }
            let isStill = found.facts.map { $0.picture?.kind == .still } ?? found.name.namesStillPicture
            return ClipFile(
                keys: ["src": .string(found.name)], facts: found.facts,
                start: first - (media.availableRange?.lowerBound ?? timecode ?? 0), isStill: isStill)
        case .pictures(let run):
            guard run.step == 1 else { return nil }
            let (name, lowest) = finder.pictures(run)
            let earlier = run.rate.instant(ofFrame: run.firstNumber - (lowest ?? run.firstNumber))
            return ClipFile(
                keys: ["src": .string(name), "numbered": ["fps": run.rate.json]], facts: nil,
                start: first - (media.availableRange?.lowerBound ?? 0) + earlier, isStill: false)
        }
    }
}
