import Bipack
import BipackCore
import BipackMedia
import BipackProject

extension Option {
    static let output = Option(
        "--output", short: "-o", "OUT",
        help: "The file to write: .mp4, .mov, .mkv, .webm, .gif, .y4m, .wav, .m4a, or numbered pictures such as "
            + "frames/%04d.png or .jpg. - is Y4M on standard output.")
    static let from = Option("--from", "TIME", help: "The first time to export: seconds (1.5), 1:02.5 or frames (48f).")
    static let to = Option("--to", "TIME", help: "The time to stop before.")
    static let scale = Option("--scale", "FACTOR", help: "The same layout, smaller or larger: 0.5 is a quick draft.")
    static let threads = Option("--threads", "N", help: "Default: the cores that the process may use.")
    static let root = Option("--root", "DIR", help: "Refuses any file of the project outside DIR, links resolved.")
    static let progress = Option("--progress", "STYLE", help: "auto (a bar, on a terminal), json or none.")

    static let codec = Option(
        "--codec", "NAME", help: "\(VideoOptions.codecs.joined(separator: ", ")), or the name of an FFmpeg encoder.")
    static let crf = Option("--crf", "N", help: "The quality; lower is better and larger. Default for h264: 20.")
    static let preset = Option(
        "--preset", "NAME", help: "The encoder's effort, from ultrafast to veryslow. Default: medium.")
    static let bitrate = Option("--bitrate", "RATE", help: "Bits a second, such as 8M or 500k, in place of --crf.")

    static let audioCodec = Option("--audio-codec", "NAME", help: "\(SoundOptions.codecs.joined(separator: ", ")).")
    static let sampleRate = Option("--sample-rate", "HZ", help: "Default: 48000.")
    static let channels = Option("--channels", "1|2", help: "One channel is the mean of left and right. Default: 2.")
    static let loudness = Option("--loudness", "LUFS", help: "Brings the sound to a loudness, such as -14 or -23.")
    static let noAudio = Option("--no-audio", help: "Leaves the sound out.")
}

extension OptionGroup {
    private static let picture = OptionGroup(title: "Picture", options: [.codec, .crf, .preset, .bitrate])
    private static let sound = OptionGroup(
        title: "Sound", options: [.audioCodec, .sampleRate, .channels, .loudness, .noAudio])

    /// What every command that exports takes.
    static let export = [
        OptionGroup(title: "Output", options: [.output, .from, .to, .scale, .threads, .root, .progress]), picture,
        sound,
    ]

    fileprivate static func optionsWithoutUse(in container: Container) -> [Option] {
        (container.isCompressedVideo ? [] : picture.options)
            + (container.holdsSound ? [] : [.audioCodec, .sampleRate, .channels, .loudness])
    }
}

extension Invocation {
    /// Every option is checked here, before any media is read.
    func exportSettings() throws -> ExportSettings {
        guard let output = text(.output) else {
            throw Problem.invalid(command.name, "-o OUT is missing", advice: "usage: \(command.usage)")
        }
        let container = try Container(forOutput: output)
        if let stray = OptionGroup.optionsWithoutUse(in: container).first(where: has) {
            throw Problem.invalid(stray.name, "does nothing for .\(container) output", advice: "leave it out")
        }
        if output == Container.standardOutput, Terminal.outputIsTerminal {
            throw Problem.invalid("-o -", "would pour raw video into the terminal", advice: "pipe it into a program")
        }
        _ = try progressStyle()

        var settings = ExportSettings(output: output)
        settings.selection = .range(from: try value(.from, .time), to: try value(.to, .time))
        settings.threads = try value(.threads, .whole(1...256)) ?? settings.threads
        settings.video.codec = text(.codec)
        settings.video.crf = try value(.crf, .number(0...63))
        settings.video.preset = text(.preset)
        settings.video.bitsPerSecond = try text(.bitrate).map(Self.bitsPerSecond)
        settings.sound = try has(.noAudio) ? nil : soundOptions()
        settings.loudness = try value(.loudness, .number(-70...0))
        return settings
    }

    /// Checks a project and its files, at the scale that was asked for.
    func prepare(_ document: @autoclosure () throws -> Document, drawnAt: Time = .zero) throws -> Composition {
        let scale = try value(.scale, .number(0.001...1000)) ?? 1
        return try document().prepare(drawnAt: drawnAt, scale: scale, library: library)
    }

    func export(_ composition: Composition, settings: ExportSettings) throws {
        let export = try Export(composition, settings: settings)
        Interruption.discardOnInterrupt(export.staging)
        var progress = Progress(style: try progressStyle(), total: export.frames.count)
        try export.run { progress.show(done: $0) }
        Terminal.showStatus("")
    }

    private func progressStyle() throws -> Progress.Style { try value(.progress, .cases) ?? .auto }

    private func soundOptions() throws -> SoundOptions {
        var options = SoundOptions()
        options.codec = text(.audioCodec)
        options.sampleRate = try value(.sampleRate, .whole(SoundOptions.sampleRates)) ?? options.sampleRate
        options.channels = try value(.channels, .whole(1...2)) ?? options.channels
        return options
    }

    static func bitsPerSecond(_ text: String) throws -> Int {
        let factor = ["k": 1000, "m": 1_000_000][text.suffix(1).lowercased()]
        let bits = Rational(decimal: text.dropLast(factor == nil ? 0 : 1)).map { $0 * Rational(factor ?? 1) }
        guard let bits, (1000...2_000_000_000).contains(bits) else {
            let advice = "allowed: bits a second from 1k to 2000M, such as 8M"
            throw Problem.invalid(Option.bitrate.name, "\"\(text)\" is not valid", advice: advice)
        }
        return bits.rounded
    }
}
