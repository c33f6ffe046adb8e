import BipackCore
import CFFmpeg

/// A sound effect that one of libavfilter's filters does. Each gives a block back as soon as it has it.
package final class GraphSoundFilter: SoundFilter {
    private let graph: FilterGraph
    private let sampleRate: Int
    private var position = 0

    package init(_ effect: SoundEffect, sampleRate: Int) throws {
        let filter = Self.filter(for: effect, sampleRate: sampleRate)
        graph = try FilterGraph(
            "\(FilterGraph.soundSource(rate: sampleRate)),\(filter),aformat=sample_fmts=flt,abuffersink")
        self.sampleRate = sampleRate
    }

    package func process(_ samples: [StereoSample]) throws -> [StereoSample] {
        try graph.push(Frame(samples, channels: 2, rate: sampleRate, first: position))
        position += samples.count
        var result: [StereoSample] = []
        while let frame = try graph.pull() {
            result += frame.stereoSamples
        }
        guard result.count == samples.count else {
            throw Problem.failed(nil, "a sound filter of this FFmpeg holds samples back")
        }
        return result
    }

    private static func filter(for effect: SoundEffect, sampleRate: Int) -> String {
        let highest = 0.49 * Double(sampleRate)
        let factor = { (decibels: Double) in Double.pow(10, decibels / 20) }
        return switch effect {
        case .highpass(let frequency): "highpass=f=\(min(frequency, highest)):precision=f64"
        case .lowpass(let frequency): frequency < highest ? "lowpass=f=\(frequency):precision=f64" : "anull"
        case .equalizer(let frequency, let gain, let q):
            frequency < highest ? "equalizer=f=\(frequency):g=\(gain):t=q:w=\(q):precision=f64" : "anull"
        case .compressor(let threshold, let ratio, let attack, let release, let makeup):
            "acompressor=threshold=\(factor(threshold)):ratio=\(ratio):attack=\(1000 * attack):release=\(1000 * release)"
                + ":makeup=\(factor(makeup)):link=maximum"
        case .denoise: preconditionFailure("the mixer has a denoiser of its own")
        }
    }
}
