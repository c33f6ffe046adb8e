import BipackCore
import BipackProject

/// The frames of a recording that `trim`'s options keep. As everywhere, a range is the frames with from ≤ t < to.
struct TrimRanges {
    private let call: Invocation
    private let recording: Recording
    private let all: Range<Int>

    init(of recording: Recording, call: Invocation) {
        self.call = call
        self.recording = recording
        all = 0..<recording.frameCount(at: recording.rate)
    }

    /// In the order in which they play.
    func kept() throws -> [Range<Int>] {
        if call.has(.keep) {
            if let other = [Option.from, .to, .remove].first(where: call.has) {
                throw Problem.invalid(other.name, "cannot be used with \(Option.keep.name)", advice: "give one of them")
            }
            return try ranges(of: .keep)
        }
        let from = try call.value(.from, .time)
        let bounds = try frames(from: from, to: call.value(.to, .time), named: (from == nil ? Option.to : .from).name)
        let kept = try bounds.without(ranges(of: .remove))
        guard !kept.isEmpty else { throw Problem.invalid(Option.remove.name, "leaves nothing of \(recording.path)") }
        return kept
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
            throw Problem.invalid(name, "the range holds no frame", advice: "its end must come after its start")
        }
        return first..<end
    }
}

extension Range<Int> {
    /// What is left of it. The holes may be in any order, and may overlap.
    fileprivate func without(_ holes: [Range<Int>]) -> [Range<Int>] {
        var parts: [Range<Int>] = []
        var rest = self
        for hole in holes.sorted(by: { $0.lowerBound < $1.lowerBound }) where hole.overlaps(rest) {
            parts.append(rest.lowerBound..<Swift.max(rest.lowerBound, hole.lowerBound))
            rest = Swift.min(hole.upperBound, upperBound)..<upperBound
        }
        return (parts + [rest]).filter { !$0.isEmpty }
    }
}
