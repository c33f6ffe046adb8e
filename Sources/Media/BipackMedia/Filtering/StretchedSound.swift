import BipackCore

/// A sound at another speed and the same pitch. It never ends, since its source does not: the reader trims it.
package final class StretchedSound: SoundStream {
    private static let blockLength = 2048
    /// In seconds.
    private static let halfGrain = 0.02

    private let source: any SoundStream
    private let sampleRate: Int
    private let graph: FilterGraph
    private var samplesRead = 0
    private var ready: [StereoSample] = []

    package init(_ source: any SoundStream, speed: Double, sampleRate: Int) throws {
        // Beyond a factor of two, one filter skips sound where it should blend, or refuses.
        var rest = speed
        var factors = [Double]()
        while !(0.5...2).contains(rest) {
            factors.append(rest < 1 ? 0.5 : 2)
            rest /= factors[factors.count - 1]
        }
        let filters = (factors + [rest]).map { "atempo=\($0)" }
        graph = try FilterGraph(
            ([FilterGraph.soundSource(rate: sampleRate)] + filters + ["abuffersink"]).joined(separator: ","))
        self.source = source
        self.sampleRate = sampleRate
        // atempo puts each grain at the start of the time that it fills, so slowed sound comes early. Its opening in
        // reverse makes up for that, with no silence and with nothing from before it.
        let opening = try source.read(Int(Self.halfGrain * max(0, 1 - speed) * Double(sampleRate)))
        if !opening.isEmpty { try push(opening.reversed() + opening) }
    }

    package func read(_ count: Int) throws -> [StereoSample] {
        while ready.count < count {
            if let frame = try graph.pull() {
                ready += frame.stereoSamples
            } else {
                try push(source.read(Self.blockLength))
            }
        }
        defer { ready.removeFirst(count) }
        return Array(ready.prefix(count))
    }

    private func push(_ samples: [StereoSample]) throws {
        try graph.push(Frame(samples, channels: 2, rate: sampleRate, first: samplesRead))
        samplesRead += samples.count
    }
}
