import Bipack
import BipackCore
import BipackProject

/// The project behind `trim`: the frames of a recording that its options keep.
/// As everywhere, a range is the frames with from ≤ t < to.
struct TrimProject {
    private let call: Invocation
    private let recording: Recording
    private let all: Range<Int>

    init(of recording: Recording, call: Invocation) {
        self.call = call
        self.recording = recording
        all = 0..<recording.frameCount(at: recording.rate)
    }

    func project() throws -> JSON { recording.project(playing: try layers(), keepsAlpha: recording.hasAlpha) }

    /// In the order in which they play.
    private func layers() throws -> [JSON] {
        if call.has(.keep) {
            if let other = [Option.from, .to, .remove].first(where: call.has) {
                throw Problem.invalid(other.name, "cannot be used with \(Option.keep.name)", advice: "give one of them")
            }
            return try ranges(of: .keep).flatMap { try layers(keeping: $0, without: []) }
        }
        let from = try call.value(.from, .time)
        let bounds = try frames(from: from, to: call.value(.to, .time), named: (from == nil ? Option.to : .from).name)
        return try layers(keeping: bounds, without: ranges(of: .remove))
    }

    private func layers(keeping kept: Range<Int>, without holes: [Range<Int>]) throws -> [JSON] {
        let spans = ([0..<kept.lowerBound, kept.upperBound..<all.upperBound] + holes).map {
            Edit.Span(from: "\($0.lowerBound)f", to: "\($0.upperBound)f")
        }
        let whole = recording.sequence(of: [recording.layer(beside: recording)], keepsAlpha: false)
        do {
            let cut = try call.session.applying(.remove(spans, within: .places([])), to: whole)
            return cut["layers"]?.elements?.first?["layers"]?.elements ?? []
        } catch let problem as Problem where problem.cause == Edit.nothingLeft {
            throw Problem.invalid(Option.remove.name, "leaves nothing of \(recording.path)")
        }
    }

    private func ranges(of option: Option) throws -> [Range<Int>] {
        try call.texts(option).map { text in
            let name = "\(option.name) \(text)"
            let ends = text.split(omittingEmptySubsequences: false) { "-–".contains($0) }.map { String($0.trimmed) }
            guard ends.count == 2, ends != ["", ""] else {
                throw Problem.invalid(
                    name, "is not a range", advice: "allowed: two times, as in 10-1:02.5, 48f-96f or 30-end")
            }
            let time = { (text: String, open: String) in
                try text.isEmpty || text.lowercased() == open
                    ? nil : ValueFormat.time.value(of: JSON(typed: text), named: name)
            }
            return try frames(from: time(ends[0], "start"), to: time(ends[1], "end"), named: name)
        }
    }

    private func frames(from: Time?, to: Time?, named name: String) throws -> Range<Int> {
        let rate = recording.rate
        let first = from.map { rate.firstFrame(from: $0.seconds(at: rate)) } ?? 0
        let end = min(to.map { rate.firstFrame(from: $0.seconds(at: rate)) } ?? .max, all.upperBound)
        guard first < all.upperBound else {
            let length = rate.instant(ofFrame: all.upperBound).double.short
            throw Problem.invalid(name, "starts past the end of \(recording.path), which lasts \(length) s")
        }
        guard first < end else {
            throw Problem.invalid(
                name, "the range holds no frame", advice: "a frame must start between its start and its end")
        }
        return first..<end
    }
}
