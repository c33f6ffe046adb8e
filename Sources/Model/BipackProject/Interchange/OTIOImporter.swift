import BipackCore

/// Makes a project of a timeline: a sequence of each track, and a group of each nested stack.
final class OTIOImporter {
    /// A layer without its times, and where it is in its parent.
    struct Placed {
        var keys: JSON
        var span: Range<Rational>
        var isEnabled = true
    }

    let finder: MediaFinder
    let rate: FrameRate
    var losses: Losses
    /// In the timeline's seconds.
    var markers: [OTIOItem.Marker] = []
    private let timeline: OTIOTimeline

    init(_ timeline: OTIOTimeline, finder: MediaFinder, losses: Losses) {
        self.timeline = timeline
        self.finder = finder
        self.losses = losses
        rate = timeline.start?.rate ?? timeline.stack.firstRate ?? FrameRate(30)
    }

    func project() throws -> JSON {
        defer { noteMissingFiles() }
        guard let original = timeline.original else { return try projectOfTracks(base: [:]) }
        guard original.digest != timeline.digest else { return found(original.project) }
        losses.add(
            "has been changed since Bipack wrote it, so times that named a layer or counted from an end are now fixed",
            at: "")
        return try projectOfTracks(base: original.project)
    }

    /// Keys that Bipack has written, with their files as they are found now.
    func found(_ keys: JSON) -> JSON {
        guard let folder = timeline.original?.folder else { return keys }
        return keys.mappingFileNames { finder.name(of: $0, in: folder) }
    }

    /// A layer with its start and its length.
    ///
    /// - Parameter origin: What its start counts from.
    func layer(_ placed: Placed, from origin: Rational = 0) -> JSON {
        var keys = placed.keys
        let span = rate.snapped(placed.span.lowerBound)..<rate.snapped(placed.span.upperBound)
        let start = span.lowerBound - rate.snapped(origin)
        let times: KeyValuePairs<String, JSON?> = [
            "enabled": placed.isEnabled ? nil : .bool(false), "start": start > 0 ? start.timeJSON : nil,
            "duration": span.length.timeJSON,
        ]
        keys.insert(times, before: "layers")
        return keys
    }

    /// Reads back a time that the importer has written, which is never in frames. None is 0.
    static func seconds(_ time: JSON?) -> Rational {
        (try? ValueFormat.time.value(of: time ?? JSON(0), named: ""))?.seconds(at: FrameRate(1)) ?? 0
    }

    private func projectOfTracks(base: JSON) throws -> JSON {
        var stack = timeline.stack.withRecordTimesFromZero
        let length = rate.snapped(try length(of: stack))
        guard length <= Limits.time else {
            throw Problem.invalid(nil, "lasts \(length.double.short) s, past the limit of 24 hours")
        }
        stack.markers = stack.markers.map(fromTimelineStart)
        let whole = try placed(stack, at: 0..<length, as: nil, origin: 0)
        let isPlain = whole?.keys["part"] == nil && whole?.isEnabled == true
        let layers = (isPlain ? whole?.keys["layers"]?.elements : whole.map { [layer($0)] }) ?? []
        var project: JSON = base == [:] ? ["version": JSON(Project.formatVersion)] : base
        project["layers"] = nil
        project["fps"] = rate.json
        project["duration"] = length > 0 && length != Self.length(of: layers) ? length.timeJSON : nil
        project["chapters"] = chapters(within: length)
        project["layers"] = .array(layers)
        return timeline.original == nil ? project : withoutBrokenLinks(project)
    }

    /// Some programs place a marker by the timeline's timecode.
    private func fromTimelineStart(_ marker: OTIOItem.Marker) -> OTIOItem.Marker {
        guard let start = timeline.start?.time, marker.time >= start,
            marker.time >= (try? length(of: timeline.stack)) ?? 0
        else {
            return marker
        }
        return OTIOItem.Marker(title: marker.title, time: marker.time - start)
    }

    /// How long a project of these layers is if it does not say.
    private static func length(of layers: [JSON]) -> Rational? {
        let enabled = layers.filter { $0["enabled"] == nil }
        let plain = enabled.filter(\.isSurelyDrawn)
        return enabled.count > 0 && enabled.allSatisfy { $0["matte"] == nil }
            ? plain.map { seconds($0["start"]) + seconds($0["duration"]) }.max() : nil
    }

    private func chapters(within length: Rational) -> JSON? {
        var chapters: [(title: String, start: Rational)] = []
        for marker in markers.sorted(by: { $0.time < $1.time }) {
            let start = rate.snapped(marker.time)
            let title = marker.title.isEmpty ? "Chapter \(chapters.count + 1)" : marker.title
            if start < 0 || start >= length {
                losses.add("a marker outside the timeline is left out", at: JSON.string(title).excerpt)
            } else if chapters.last?.start == start {
                // The picture and the sound of one clip each have its markers.
                guard chapters.last?.title != title, !marker.title.isEmpty else { continue }
                losses.add("of two markers at one time, the second is left out", at: JSON.string(title).excerpt)
            } else if chapters.count == Limits.chapters {
                losses.add(
                    "markers past the limit of \(Limits.chapters) chapters are left out", at: JSON.string(title).excerpt
                )
            } else {
                chapters.append((title, start))
            }
        }
        return chapters.isEmpty
            ? nil : .array(chapters.map { ["title": .string($0.title), "start": $0.start.timeJSON] })
    }

    private func noteMissingFiles() {
        for name in finder.shared {
            losses.add(
                "files from different folders have one name, and so play as one", at: name,
                advice: "put those folders beside the timeline")
        }
        var seen = Set<String>()
        for (name, isRemote) in finder.missing where seen.insert(name).inserted {
            if isRemote {
                losses.add(
                    "a URL is no file, and is not fetched", at: name, advice: "download it to beside the timeline")
            } else {
                losses.add("a file is neither at its URL nor beside the timeline", at: name)
            }
        }
    }
}

extension OTIOItem {
    /// That of its first item of pictures that has one, or else of any.
    fileprivate var firstRate: FrameRate? {
        let ordered = children.filter { !$0.isAudioTrack } + children.filter(\.isAudioTrack)
        return rate ?? ordered.lazy.compactMap(\.firstRate).first
    }

    /// The adapter for EDLs notes each track's first record timecode as a start below 0. In a stack of such tracks the
    /// earliest starts at 0 instead, and each other after a gap.
    fileprivate var withRecordTimesFromZero: OTIOItem {
        let offsets = children.map { track -> Rational? in
            guard let range = track.sourceRange, range.lowerBound < 0 else { return nil }
            let hasEDLName = ["V", "A"].contains(track.name.filter { !$0.isNumber })
            let content = track.children.reduce(0) { $0 + ($1.sourceRange?.length ?? 0) }
            return range.upperBound <= 0 || (hasEDLName && range.length == content) ? -range.lowerBound : nil
        }
        guard case .stack(let tracks) = content, offsets.contains(where: { $0 != nil }) else { return self }
        let earliest = zip(tracks, offsets).filter { !$0.0.children.isEmpty }.map { $1 ?? 0 }.min() ?? 0
        var stack = self
        stack.content = .stack(
            zip(tracks, offsets).map { written, offset in
                guard let offset, case .track(let kind, let items) = written.content else { return written }
                var track = written
                track.content = .track(kind: kind, [.gap(max(0, offset - earliest))] + items)
                track.sourceRange = nil
                return track
            })
        return stack
    }
}

extension JSON {
    /// Whether a layer counts for the length of its parent as a picture.
    fileprivate var isSurelyDrawn: Bool {
        guard let layers = self["layers"]?.elements else { return self["type"] != "audio" && self["burn"] == nil }
        return layers.contains { $0["enabled"] == nil && $0.isSurelyDrawn }
    }
}
