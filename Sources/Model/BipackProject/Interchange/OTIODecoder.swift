import BipackCore

/// Reads the JSON of an `.otio` file, in the schemas of its library's versions 0.10 to 0.18.
struct OTIODecoder {
    private static let newestVersions = ["Timeline": 1, "Stack": 1, "Track": 1, "Clip": 2, "Gap": 1, "Transition": 1]
    /// Timecodes may lie days from 0, and no real time lies further.
    private static let farthest = 1e7

    private(set) var losses = Losses()

    mutating func timeline(_ json: JSON) throws -> OTIOTimeline {
        switch try schema(of: json, at: "") {
        case "Timeline":
            let stack = try item(json.field("tracks") ?? [:], at: "tracks")
            let start = try json.field("global_start_time").map { try time($0, at: "global_start_time") }
            return OTIOTimeline(
                name: json["name"]?.string ?? "", start: start, stack: stack, original: original(in: json))
        case "SerializableCollection", "SerializeableCollection":
            let timelines = json["children"]?.elements?.filter {
                $0["OTIO_SCHEMA"]?.string?.hasPrefix("Timeline.") == true
            }
            guard let first = timelines?.first else {
                throw Problem.invalid(nil, "is a collection with no timeline in it")
            }
            for other in timelines?.dropFirst() ?? [] {
                losses.add("only the first timeline of a collection is read", at: (other["name"] ?? "").excerpt)
            }
            return try timeline(first)
        case "Stack":
            return OTIOTimeline(stack: try item(json, at: ""))
        case "Track", "Clip":
            return OTIOTimeline(stack: OTIOItem(content: .stack([try item(json, at: "")])))
        case let other:
            throw Problem.invalid(nil, "holds a \(other), and no timeline")
        }
    }

    /// Its name today, without its version.
    private func schema(of json: JSON, at path: String) throws -> String {
        let subject = path.isEmpty ? nil : path
        guard let parts = json["OTIO_SCHEMA"]?.string?.split(separator: "."), let written = parts.first else {
            throw Problem.invalid(subject, "is no object of OpenTimelineIO", advice: "each has an OTIO_SCHEMA")
        }
        let name = ["Sequence": "Track", "Filler": "Gap"][written] ?? String(written)
        if let newest = Self.newestVersions[name], Int(parts[parts.count - 1]) ?? 0 > newest {
            throw Problem.invalid(
                subject, "\(parts.joined(separator: ".")) is newer than this Bipack reads",
                advice: "write the file as \(name).\(newest), as otioconvert can")
        }
        return name
    }

    private mutating func item(_ json: JSON, at path: String) throws -> OTIOItem {
        let at = { (key: String) in path.isEmpty ? key : "\(path).\(key)" }
        var item = OTIOItem(name: json["name"]?.string ?? "", content: try content(json, at: path, inner: at))
        item.sourceRange = try json.field("source_range").map { try range($0, at: at("source_range")) }
        item.rate = try json["source_range"]?["duration"].flatMap { try time($0, at: at("source_range")).rate }
        item.isEnabled = json["enabled"]?.flag ?? true
        item.keys = json["metadata"]?["bipack"]?["keys"]?.string.flatMap { try? JSON(parsing: $0) }.flatMap {
            $0.members == nil ? nil : $0
        }
        item.written = json["metadata"]?["bipack"]?["written"].flatMap(written)
        for (effect, path) in try json.list("effects", at: at("effects")) where effect["enabled"]?.flag != false {
            try add(effect, to: &item, at: path)
        }
        item.markers = try json.list("markers", at: at("markers")).map(marker)
        return item
    }

    private mutating func content(_ json: JSON, at path: String, inner: (String) -> String) throws -> OTIOItem.Content {
        switch try schema(of: json, at: path) {
        case "Gap":
            return .gap
        case "Clip":
            let key = json["active_media_reference_key"]?.string ?? "DEFAULT_MEDIA"
            let reference = json["media_references"]?.field(key) ?? json.field("media_reference")
            return .clip(
                try reference.map { try media($0, at: inner("media_reference")) } ?? OTIOMedia(source: .missing))
        case "Transition":
            let offsets = try ["in_offset", "out_offset"].map { key in
                try json.field(key).map { try length($0, at: inner(key)) } ?? 0
            }
            return .transition(type: json["transition_type"]?.string ?? "", before: offsets[0], after: offsets[1])
        case "Track":
            let items = try json.list("children", at: inner("children")).map { try item($0, at: $1) }
            return .track(kind: json["kind"]?.string ?? "Video", items)
        case "Stack":
            return .stack(try json.list("children", at: inner("children")).map { try item($0, at: $1) })
        case let other:
            losses.add("an item of the schema \(other) is a gap", at: (json["name"] ?? "").excerpt)
            return .gap
        }
    }

    private func media(_ json: JSON, at path: String) throws -> OTIOMedia {
        let available = try json.field("available_range").map { try range($0, at: path + ".available_range") }
        let text = { (key: String) in json[key]?.string ?? "" }
        switch try schema(of: json, at: path) {
        case "ExternalReference" where !text("target_url").isEmpty:
            return OTIOMedia(source: .file(url: text("target_url")), availableRange: available)
        case "GeneratorReference":
            let source = OTIOMedia.Source.generator(
                kind: text("generator_kind"), parameters: json.field("parameters") ?? [:])
            return OTIOMedia(source: source, availableRange: available)
        case "ImageSequenceReference":
            let number = { (key: String, usual: Int, range: ClosedRange<Int>) in
                try json.field(key).map { try ValueFormat.whole(range).value(of: $0, named: "\(path).\(key)") } ?? usual
            }
            guard let rate = json["rate"]?.double.flatMap(Self.exactRate), rate <= Limits.frameRate else {
                throw Problem.invalid(path + ".rate", "is not a frame rate")
            }
            let run = try OTIOMedia.Run(
                base: text("target_url_base"), prefix: text("name_prefix"), suffix: text("name_suffix"),
                firstNumber: number("start_frame", 1, -1 << 40...1 << 40),
                digits: number("frame_zero_padding", 0, 0...99),
                step: number("frame_step", 1, 0...1 << 20), rate: FrameRate(rate))
            return OTIOMedia(source: .pictures(run), availableRange: available)
        default:
            return OTIOMedia(source: .missing, availableRange: available)
        }
    }

    private func add(_ effect: JSON, to item: inout OTIOItem, at path: String) throws {
        switch try schema(of: effect, at: path) {
        case "FreezeFrame":
            item.speed = 0
        case "LinearTimeWarp":
            guard let scalar = effect["time_scalar"]?.numberOrText.flatMap({ Rational(decimal: $0) }),
                scalar.magnitude <= 1000
            else { throw Problem.invalid(path + ".time_scalar", "is not a number from -1000 to 1000") }
            item.speed = item.speed * scalar
        case let schema:
            // Resolve lists all its effects on every clip, and gives parameters only to those that do something.
            let resolve = effect["metadata"]?["Resolve_OTIO"]
            guard resolve?["Enabled"]?.flag != false, resolve?["Parameters"] != [] else { return }
            let names = [resolve?["Effect Name"], effect["effect_name"], effect["name"]].compactMap { $0?.string }
            item.effects.append(names.first { !$0.isEmpty } ?? schema)
        }
    }

    private func marker(_ json: JSON, at path: String) throws -> OTIOItem.Marker {
        let titles = ["name", "comment"].compactMap { json[$0]?.string }
        let span = try range(
            json.field("marked_range") ?? json.field("range") ?? .null, at: path + ".marked_range", mayRunBack: true)
        return OTIOItem.Marker(title: titles.first { !$0.isEmpty } ?? "", time: span.lowerBound)
    }

    private func written(_ json: JSON) -> OTIOItem.Written? {
        let numbers = ["sourceStart", "speed", "head"].compactMap { json[$0]?.double }
        guard numbers.count == 3, numbers.allSatisfy({ abs($0) <= Self.farthest }) else { return nil }
        return OTIOItem.Written(
            sourceStart: Self.exact(numbers[0]), speed: Self.exact(numbers[1]), head: Self.exact(numbers[2]),
            hasSourceTimes: json["hasSourceTimes"]?.flag == true)
    }

    private func original(in timeline: JSON) -> OTIOTimeline.Original? {
        guard let own = timeline["metadata"]?["bipack"],
            let project = try? own["project"]?.string.map(JSON.init(parsing:)),
            project.members != nil
        else { return nil }
        return OTIOTimeline.Original(
            project: project, folder: own["folder"]?.string ?? "", digest: own["digest"]?.string ?? "")
    }
}

/// Times, which the file has as a value and a rate in doubles.
extension OTIODecoder {
    /// - Parameter mayRunBack: Whether a duration below 0 is passed over, as some programs write for a marker.
    private func range(_ json: JSON, at path: String, mayRunBack: Bool = false) throws -> Range<Rational> {
        let start = try time(json["start_time"] ?? .null, at: path + ".start_time").time
        return try start..<start + (mayRunBack ? 0 : length(json["duration"] ?? .null, at: path + ".duration"))
    }

    private func length(_ json: JSON, at path: String) throws -> Rational {
        let length = try time(json, at: path).time
        guard length >= 0 else { throw Problem.invalid(path, "\(length.double.short) s is below 0") }
        return length
    }

    /// The rate is nil if it is not one of pictures, as for a time in seconds or in samples.
    private func time(_ json: JSON, at path: String) throws -> (time: Rational, rate: FrameRate?) {
        guard let value = json["value"]?.double, let rate = json["rate"]?.double.flatMap(Self.exactRate),
            abs(value) <= min(Self.farthest * rate.double, 1e15)
        else {
            throw Problem.invalid(path, "\(json.excerpt) is not a time", advice: "allowed: a value, and a rate above 0")
        }
        return (Self.exact(value) / rate, rate > 1 && rate <= Limits.frameRate ? FrameRate(rate) : nil)
    }

    /// 23.976, 23.98 and 23.976023976023978 all stand for 24000/1001.
    private static func exactRate(_ rate: Double) -> Rational? {
        guard (0.001...1e12).contains(rate) else { return nil }
        let whole = (rate * 1.001).rounded()
        let isNTSC =
            (11...240).contains(whole) && whole.truncatingRemainder(dividingBy: 6) == 0
            && abs(rate - whole / 1.001) < 0.005
        return isNTSC ? Rational(Int(whole) * 1000, 1001) : exact(rate)
    }

    /// Arithmetic on doubles leaves a frame's number a little off, most of all after a change of rate.
    private static func exact(_ value: Double) -> Rational {
        let whole = value.rounded()
        return Rational(Int(whole))
            + (abs(value - whole) < 1e-4 ? 0 : Rational(Int(((value - whole) * 1e6).rounded()), 1_000_000))
    }
}

extension JSON {
    /// Nil for null too.
    fileprivate func field(_ key: String) -> JSON? { self[key].flatMap { $0 == .null ? nil : $0 } }

    /// Each element with its path.
    fileprivate func list(_ key: String, at path: String) throws -> [(JSON, String)] {
        guard let elements = (field(key) ?? []).elements else { throw Problem.invalid(path, "is not a list") }
        return elements.enumerated().map { ($1, "\(path)[\($0)]") }
    }
}
