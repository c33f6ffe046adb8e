import BipackCore
import BipackPlan

/// Plays a mix plan: sums its tracks, each at its own gain and through its buses, and limits the sum where it would
/// clip.
///
/// Its blocks are aligned to the project's time, and its state depends on the last few seconds alone. So it gives the
/// same samples wherever reading begins.
package final class Mixer: SoundStream {
    package struct Settings: Sendable {
        package var sampleRate: Int
        /// Whether both channels get the mean of left and right.
        package var isMono: Bool
        /// A factor on the sum, before the limiter.
        package var gain = 1.0
        /// The level that the wave may reach between its samples too. Nil lets the samples reach full scale.
        package var truePeak: Double?

        package init(sampleRate: Int, isMono: Bool = false) {
            self.sampleRate = sampleRate
            self.isMono = isMono
        }
    }

    private static let blocksPerSecond = 100

    private let settings: Settings
    private let blockLength: Int
    /// The tracks that have not begun, with the earliest last. A file is open only while it plays.
    private var waiting: [TrackPlayer]
    private var playing: [TrackPlayer] = []
    private var buses: BusBank
    private var duckers: DuckerBank
    private var limiter: Limiter
    /// The first sample of the next block.
    private var position: Int
    private var ready: [StereoSample] = []
    /// The samples that are mixed and dropped, to bring the limiter, the duckers and the effects into the right state.
    private var preroll: Int

    package init(_ plan: MixPlan, settings: Settings, firstSample: Int = 0, provider: any SoundProvider) {
        self.settings = settings
        blockLength = settings.sampleRate / Self.blocksPerSecond
        limiter = Limiter(sampleRate: settings.sampleRate, truePeak: settings.truePeak)
        buses = BusBank(plan.buses, sampleRate: settings.sampleRate, provider: provider)
        position = max(0, (firstSample - limiter.memory - buses.memory) / blockLength - Ducker.memory) * blockLength
        preroll = firstSample - position + limiter.delay + buses.latency
        let loops = LoopStore()
        waiting = plan.tracks.enumerated()
            .map { TrackPlayer($1, order: $0, sampleRate: settings.sampleRate, provider: provider, loops: loops) }
            .sorted { $0.samples.lowerBound > $1.samples.lowerBound }
        duckers = DuckerBank(plan)
    }

    package func read(_ count: Int) throws -> [StereoSample] {
        while ready.count < count {
            var block = try nextBlock()
            limiter.process(&block)
            ready += block.dropFirst(preroll)
            preroll = max(0, preroll - block.count)
        }
        defer { ready.removeFirst(count) }
        return Array(ready.prefix(count))
    }

    private func nextBlock() throws -> [StereoSample] {
        let block = position..<position + blockLength
        position = block.upperBound
        while let next = waiting.last, next.samples.lowerBound < block.upperBound {
            // Floating-point sums depend on their order, so it must not depend on where reading began.
            playing.insert(waiting.removeLast(), at: playing.countOfLeading { $0.order < next.order })
        }
        buses.begin(block)
        let sounds = try playing.map { (player: $0, samples: try $0.samples(in: block)) }
        duckers.listen(to: sounds.map { ($0.order, buses.heard($1, in: $0.track.bus, at: block.lowerBound)) })
        for (player, samples) in sounds {
            let ducked = duckers.lowered(samples, ofTrack: player.order, to: Float(player.track.duck?.gain ?? 1))
            buses.add(ducked, to: player.track.bus)
        }
        playing.removeAll { $0.samples.upperBound <= block.upperBound }
        let gain = Float(settings.gain)
        return try buses.end(block, duckers: duckers).map {
            gain * (settings.isMono ? StereoSample(repeating: $0.sum() / 2) : $0)
        }
    }
}
