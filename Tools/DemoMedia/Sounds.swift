import Glibc

/// Each sound as its value at any time.
enum Sounds {
    /// Plucked chords over a bass.
    static func music(at time: Double) -> Double {
        let chords = [[57, 60, 64, 69], [53, 57, 60, 65], [48, 55, 60, 64], [55, 59, 62, 67]]
        let beat = 0.25
        return (max(0, Int(time / beat) - 7)...Int(time / beat)).reduce(0) { sum, step in
            let chord = chords[step / 8 % chords.count]
            let age = time - Double(step) * beat
            let melody = pluck(note: chord[[0, 2, 1, 3, 2, 1, 3, 2][step % 8]] + 12, age: age)
            return sum + 0.11 * melody + (step % 4 == 0 ? 0.2 * pluck(note: chord[0] - 12, age: age) : 0)
        }
    }

    /// From 0 to 1: syllables, in two sentences.
    static func voiceLevel(at time: Double) -> Double {
        guard (0.6..<2.6).contains(time) || (3.4..<5.4).contains(time) else { return 0 }
        return abs(sin(5 * .pi * time)) * (0.5 + 0.5 * Double(hashedRandom(Int(5 * time))))
    }

    /// A cartoon's babble: a hum whose pitch changes with each syllable.
    static func voice(at time: Double) -> Double {
        let phase = 2 * Double.pi * (200 + 110 * Double(hashedRandom(Int(5 * time) + 50))) * time
        return 0.2 * voiceLevel(at: time) * (sin(phase) + 0.4 * sin(2 * phase) + 0.2 * sin(3 * phase))
    }

    static func fireworks(at time: Double) -> Double {
        Sparks.bursts.map { time - Double($0.time) }.filter { $0 > 0 }.reduce(0) { sum, age in
            let hiss = Double(hashedRandom(Int(time * 9000))) - 0.5
            return sum + 0.35 * sin(2 * .pi * 62 * age) * exp(-9 * age) + 0.25 * hiss * exp(-6 * age)
        }
    }

    /// Tyres on gravel, wind, and the landing.
    static func jump(at time: Double) -> Double {
        let isInTheAir = (Jump.takeOff..<Jump.landing).contains(Float(time))
        let gravel = Double(hashedRandom(Int(time * 2500))) - 0.5
        let wind = Double(hashedRandom(Int(time * 11_000))) - 0.5
        let age = time - Double(Jump.landing)
        return (isInTheAir ? 0.04 * wind : 0.12 * gravel)
            + (age > 0 ? 0.5 * sin(2 * .pi * 58 * age) * exp(-11 * age) : 0)
    }

    private static func pluck(note: Int, age: Double) -> Double {
        let phase = 2 * Double.pi * 440 * pow(2, Double(note - 69) / 12) * age
        return min(1, age / 0.004) * exp(-3.5 * age) * (sin(phase) + 0.3 * sin(2 * phase) * exp(-5 * age))
    }
}
