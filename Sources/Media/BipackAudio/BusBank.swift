import BipackCore
import BipackPlan

/// Sums the tracks of a mix through its buses. An effect that looks ahead makes its bus late, so each sum waits for its
/// latest input, and all stays in step. Only the buses that play cost time.
struct BusBank {
    private struct Bus {
        let number: Int
        let plan: MixPlan.Bus
        let chain: EffectChain
        let fader: Fader
        let samples: Range<Int>
        var sum = Sum()
        /// Its gains, with the ducking, for the samples that have not come out of its effects yet.
        var gains: [StereoSample] = []

        var latency: Int { sum.latency + chain.latency }
    }

    /// The samples from `latency` before the current block on.
    private struct Sum {
        var latency = 0
        private var samples: [StereoSample] = []

        mutating func add(_ added: [StereoSample], lateBy delay: Int = 0) {
            let start = latency - delay
            samples += repeatElement(.zero, count: max(0, start + added.count - samples.count))
            for (index, sample) in zip(start..., added) {
                samples[index] += sample
            }
        }

        mutating func take(_ count: Int) -> [StereoSample] {
            samples += repeatElement(.zero, count: max(0, count - samples.count))
            defer { samples.removeFirst(count) }
            return Array(samples.prefix(count))
        }
    }

    /// How many samples back the output can depend on.
    private(set) var memory = 0
    /// With the earliest last.
    private var waiting: [Bus]
    private var playing: [Int: Bus] = [:]
    private var output = Sum()

    init(_ plans: [MixPlan.Bus], sampleRate: Int, provider: any SoundProvider) {
        var buses = plans.enumerated().map { number, plan in
            Bus(
                number: number, plan: plan,
                chain: EffectChain(plan.effects, sampleRate: sampleRate, provider: provider),
                fader: Fader(gains: plan.gains, pans: plan.pans, sampleRate: sampleRate),
                samples: plan.span.samples(at: sampleRate))
        }
        var memories = buses.map(\.chain.memory)
        for number in buses.indices.reversed() {
            guard let outer = plans[number].bus else {
                output.latency = max(output.latency, buses[number].latency)
                continue
            }
            buses[outer].sum.latency = max(buses[outer].sum.latency, buses[number].latency)
            memories[outer] = max(memories[outer], memories[number] + buses[outer].chain.memory)
        }
        memory = memories.max() ?? 0
        waiting = buses.sorted { $0.samples.lowerBound > $1.samples.lowerBound }
    }

    /// The samples that the output lags by.
    var latency: Int { output.latency }

    /// Call it before a block's tracks are added.
    mutating func begin(_ block: Range<Int>) {
        while var next = waiting.last, next.samples.lowerBound < block.upperBound {
            waiting.removeLast()
            next.gains = Array(repeating: .zero, count: next.latency)
            playing[next.number] = next
        }
        playing = playing.filter { $1.samples.upperBound + $1.latency > block.lowerBound }
    }

    /// A track's block as loud as the buses around it will make it, their effects aside.
    func heard(_ samples: [StereoSample], in bus: Int?, at position: Int) -> [StereoSample] {
        guard let bus = bus.flatMap({ playing[$0] }) else { return samples }
        let gain = bus.fader.gain(at: position)
        return heard(samples.map { $0 * gain }, in: bus.plan.bus, at: position)
    }

    mutating func add(_ samples: [StereoSample], to bus: Int?, lateBy delay: Int = 0) {
        guard let bus else { return output.add(samples, lateBy: delay) }
        playing[bus]?.sum.add(samples, lateBy: delay)
    }

    /// The output's block, which lies `latency` before the one that was added.
    mutating func end(_ block: Range<Int>, duckers: DuckerBank) throws -> [StereoSample] {
        // Inner buses come later in the list.
        for number in playing.keys.sorted(by: >) {
            guard var bus = playing.removeValue(forKey: number) else { continue }
            bus.gains += duckers.lowered(
                bus.fader.gains(over: block), ofBus: number, to: Float(bus.plan.duck?.gain ?? 1))
            let changed = try bus.chain.process(bus.sum.take(block.count), at: block.lowerBound - bus.sum.latency)
            add(zip(changed, bus.gains).map(*), to: bus.plan.bus, lateBy: bus.latency)
            bus.gains.removeFirst(block.count)
            playing[number] = bus
        }
        return output.take(block.count)
    }
}

extension Range<Rational> {
    func samples(at sampleRate: Int) -> Range<Int> {
        (lowerBound * Rational(sampleRate)).rounded..<(upperBound * Rational(sampleRate)).rounded
    }
}
