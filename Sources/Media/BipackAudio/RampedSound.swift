import BipackCore

/// A sound that follows a speed ramp at its own pitch, by waveform-similarity overlap-add (WSOLA).
///
/// The output is a chain of cross-fades between grains. Each grain is read where the time map says, moved a little so
/// that its wave continues the one before. FFmpeg's `atempo` cannot be held to a map, and would drift from the picture.
/// At fixed intervals a grain is not moved, so the samples depend on the time since then alone.
final class RampedSound: SoundStream {
    private static let grainsPerSecond = 50
    /// Every grain whose number is a multiple of this is not moved.
    private static let grainsPerChain = 500
    /// Below this speed the grains would only buzz.
    private static let leastSpeed = 0.1

    private let timeMap: TimeMap
    private let sampleRate: Int
    /// The samples from the middle of one grain to that of the next. A grain is twice as long.
    private let hop: Int
    /// The share of the later grain in each sample of a cross-fade.
    private let fade: [Float]
    private var source: SoundWindow
    /// The number of the last grain, and the source's sample in its middle.
    private var grain: (number: Int, middle: Int)
    private var ready: [StereoSample] = []

    /// - Parameters:
    ///   - position: The first sample to give, counted from the layer's start.
    ///   - open: Opens the source after so many of its samples have been played.
    init(_ timeMap: TimeMap, from position: Int, sampleRate: Int, open: (Int) throws -> any SoundStream) throws {
        let hop = sampleRate / Self.grainsPerSecond
        let first = position / hop / Self.grainsPerChain * Self.grainsPerChain
        let middle = Self.place(ofGrain: first, hop: hop, by: timeMap, sampleRate: sampleRate)
        let start = max(0, middle - 2 * hop)
        self.timeMap = timeMap
        self.sampleRate = sampleRate
        self.hop = hop
        fade = (0..<hop).map { Float(1 - Double.cos(.pi * Double($0) / Double(hop))) / 2 }
        source = SoundWindow(try open(start), from: start)
        grain = (first, middle)
        try skip(position - first * hop, inBlocksOf: sampleRate)
    }

    func read(_ count: Int) throws -> [StereoSample] {
        while ready.count < count {
            ready += try nextHop()
        }
        defer { ready.removeFirst(count) }
        return Array(ready.prefix(count))
    }

    private static func place(ofGrain number: Int, hop: Int, by timeMap: TimeMap, sampleRate: Int) -> Int {
        (timeMap.distance(at: Rational(number * hop, sampleRate)) * Rational(sampleRate)).rounded
    }

    private func place(ofGrain number: Int) -> Int {
        Self.place(ofGrain: number, hop: hop, by: timeMap, sampleRate: sampleRate)
    }

    /// From the middle of the last grain to that of the next.
    private func nextHop() throws -> [StereoSample] {
        let number = grain.number + 1
        let outgoing = try source.samples(from: grain.middle, count: hop)
        source.forget(before: place(ofGrain: number) - 2 * hop)
        let middle = try middle(ofGrain: number, continuing: outgoing)
        let incoming = try source.samples(from: middle - hop, count: hop)
        let gains = (from: gain(ofGrain: grain.number), to: gain(ofGrain: number))
        grain = (number, middle)
        return (0..<hop).map { index in
            outgoing[index] * (gains.from * (1 - fade[index])) + incoming[index] * (gains.to * fade[index])
        }
    }

    private func middle(ofGrain number: Int, continuing outgoing: [StereoSample]) throws -> Int {
        let place = place(ofGrain: number)
        guard !number.isMultiple(of: Self.grainsPerChain) else { return place }
        // The next grain cannot be moved to fit this one, so this one is made to fit it too.
        let isLastOfChain = (number + 1).isMultiple(of: Self.grainsPerChain)
        let next = try isLastOfChain ? source.samples(from: self.place(ofGrain: number + 1) - hop, count: hop) : []
        let wanted = outgoing + next
        let reach = hop / 2
        let candidates = try source.samples(from: place - reach - hop, count: 2 * reach + wanted.count)
        return place - reach + WaveMatch.bestOffset(of: wanted, in: candidates)
    }

    /// A grain sounds only if the speed is high enough for as long as it lasts.
    private func gain(ofGrain number: Int) -> Float {
        let times = (number - 1...number + 1).map { Rational(max(0, $0) * hop, sampleRate) }
        return times.allSatisfy { timeMap.speed(at: $0) >= Self.leastSpeed } ? 1 : 0
    }
}

/// The recent samples of a sound, by their number. Those before the first are silent.
private struct SoundWindow {
    private static let blockLength = 4096

    private let stream: any SoundStream
    private var first: Int
    private var held: [StereoSample] = []
    /// No sample before this one will be asked for again.
    private var earliest = 0

    init(_ stream: any SoundStream, from first: Int) {
        self.stream = stream
        self.first = first
    }

    mutating func forget(before position: Int) { earliest = position }

    mutating func samples(from start: Int, count: Int) throws -> [StereoSample] {
        while first + held.count < start + count {
            let dropped = (earliest - first).clamped(to: 0...held.count)
            held.removeFirst(dropped)
            first += dropped
            held += try stream.read(Self.blockLength).map(\.orSilence)
        }
        return (start..<start + count).map { $0 < first ? .zero : held[$0 - first] }
    }
}
