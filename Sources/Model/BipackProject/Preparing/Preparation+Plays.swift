import BipackCore

/// The layers that play the files which captions follow.
extension Preparation {
    /// Notes when each layer plays its file, for the captions that follow one.
    func findPlays(in timings: [Timing], within groups: [LayerSpans], isMuted: Bool = false) {
        for timing in timings where !timing.source.isMatte {
            let spans = schedule.spans(of: timing, in: groups)
            let isMuted = isMuted || timing.layer.sound?.volume == .constant(0)
            if timing.layer.clip != nil, !spans.shown.isEmpty {
                playsByFile[timing.source.file, default: []].append(
                    Play(span: spans.shown, timeMap: timing.timeMap(shownIn: spans), isMuted: isMuted))
            }
            findPlays(in: timing.children, within: groups + [spans], isMuted: isMuted)
        }
    }

    func plays(of src: String) throws -> [Play] {
        let file = file(src)
        _ = try inspector.facts(of: file)
        let real = file.realPath ?? file
        let found = playsByFile.keys.sorted().filter { $0.realPath ?? $0 == real }.flatMap { playsByFile[$0] ?? [] }
        if found.isEmpty {
            inspector.warnings.add(file, "is played by no layer, so the captions that follow it never show")
        }
        return found.preferringSound.joiningSplits
    }
}
