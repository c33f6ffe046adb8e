import Bipack
import BipackCore
import BipackEngine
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
    static let threads = Option(
        "--threads", "N",
        help: "Default: the cores that the process may use. With 1, frames are decoded, drawn and encoded in turn.")
    static let renderer = Option(
        "--renderer", "NAME", choices: Renderer.Kind.names, help: "cpu (the default), or gl for OpenGL ES 3.")
    static let set = Option("--set", "NAME=VALUE", help: "A variable of the project. Repeat it for several.")
    static let root = Option("--root", "DIR", help: "Refuses any file of the project outside DIR, links resolved.")
    static let progress = Option(
        "--progress", "STYLE", choices: Progress.Style.names, help: "auto (a bar, on a terminal), json or none.")

    static let cache = Option(
        "--cache", "DIR",
        help: "Keeps encoded segments, so that an export resumes and an edit encodes only what it touches.")
    static let cacheLimit = Option(
        "--cache-limit", "BYTES", help: "What the cache is cut down to afterwards. Default: 10G.")
    static let shard = Option(
        "--shard", "I/N",
        help: "With --cache: encodes only share I of N, from 0, and writes no OUT. A run without it joins them.")

    static let codec = Option(
        "--codec", "NAME", choices: VideoOptions.codecs,
        help: "\(VideoOptions.codecs.joined(separator: ", ")), or the name of an FFmpeg encoder.")
    static let crf = Option(
        "--crf", "N",
        help: "The quality; lower is better and larger. Default: 20 for h264, 23 for hevc, 28 for vp9 and 30 for av1.")
    static let preset = Option(
        "--preset", "NAME", choices: VideoOptions.presets,
        help: "The encoder's effort, from ultrafast to veryslow. Default: medium.")
    static let bitrate = Option("--bitrate", "RATE", help: "Bits a second, such as 8M or 500k, in place of --crf.")

    static let audioCodec = Option(
        "--audio-codec", "NAME", choices: SoundOptions.codecs,
        help: "\(SoundOptions.codecs.joined(separator: ", ")), or the name of an FFmpeg encoder.")
    static let sampleRate = Option("--sample-rate", "HZ", help: "Default: 48000.")
    static let channels = Option(
        "--channels", "1|2", choices: ["1", "2"], help: "One channel is the mean of left and right. Default: 2.")
    static let loudness = Option(
        "--loudness", "LUFS",
        help: "Brings the sound to an EBU R 128 loudness, such as -14 or -23, with the limiter where it must.")
    static let noAudio = Option("--no-audio", help: "Leaves the sound out.")
}

extension OptionGroup {
    private static let picture = OptionGroup(title: "Picture", options: [.codec, .crf, .preset, .bitrate])
    private static let sound = OptionGroup(
        title: "Sound", options: [.audioCodec, .sampleRate, .channels, .loudness, .noAudio])

    /// What every command that exports takes.
    static let export = export(shard: .shard)

    static func export(shard: Option?) -> [OptionGroup] {
        [
            OptionGroup(
                title: "Output", options: [.output, .from, .to, .scale, .renderer, .threads, .root, .progress]),
            picture, sound, OptionGroup(title: "Cache", options: [.cache, .cacheLimit] + (shard.map { [$0] } ?? [])),
        ]
    }

    fileprivate static func optionsWithoutUse(in container: Container) -> [Option] {
        (container.isCompressedVideo ? [] : picture.options)
            + (container.holdsSound ? [] : [.audioCodec, .sampleRate, .channels, .loudness])
    }
}

extension Invocation {
    var output: String {
        get throws {
            guard let output = text(.output) else {
                throw Problem.invalid(command.name, "-o OUT is missing", advice: "usage: \(command.usage)")
            }
            return output
        }
    }

    var threads: Int? {
        get throws { try value(.threads, .whole(1...256)) }
    }

    var renderer: RenderContext.Renderer {
        get throws { RenderContext.Renderer(try value(.renderer, .cases) ?? .cpu) }
    }

    /// Says which device GL has chosen, since that decides its speed.
    func announceRenderer() throws {
        guard try renderer == .gl else { return }
        let device = try renderer.device
        if try progressStyle() == .auto {
            Terminal.message("bipack: drawing with \(device)")
        }
    }

    /// Every option is checked here, under its own name and before any media is read.
    func exportSettings() throws -> ExportSettings {
        let output = try output
        let container = try Container(forOutput: output)
        if let stray = OptionGroup.optionsWithoutUse(in: container).first(where: has) {
            throw Problem.invalid(stray.name, "does nothing for .\(container) output", advice: "leave it out")
        }
        if output == Container.standardOutput, Terminal.outputIsTerminal {
            throw Problem.invalid("-o -", "would pour raw video into the terminal", advice: "pipe it into a program")
        }
        _ = try progressStyle()
        _ = try context()

        var settings = ExportSettings()
        (settings.from, settings.to) = (try time(.from), try time(.to))
        settings.scale = try value(.scale, .number(0.001...1000))
        (settings.codec, settings.preset, settings.audioCodec) = (text(.codec), text(.preset), text(.audioCodec))
        settings.crf = try value(.crf, .number(0...63))
        settings.bitrate = try quantity(
            .bitrate, from: 1000, upTo: 2_000_000_000, allowed: "bits a second from 1k to 2000M, such as 8M")
        settings.includesAudio = !has(.noAudio)
        settings.sampleRate = try value(.sampleRate, .whole(SoundOptions.sampleRates))
        settings.channels = try value(.channels, .whole(1...2))
        settings.loudness = try value(.loudness, .number(-70...0))
        settings.cacheFolder = text(.cache)
        settings.cacheLimit =
            try quantity(.cacheLimit, from: 0, upTo: 1 << 60, allowed: "bytes, such as 500M or 20G")
            ?? settings.cacheLimit
        settings.shard = try shard.map { ExportSettings.Shard($0.index, of: $0.count) }
        return settings
    }

    func time(_ option: Option) throws -> MediaTime? {
        try value(option, .time).flatMap { _ in text(option).map(MediaTime.init(stringLiteral:)) }
    }

    func check(_ project: Bipack.Project) throws -> ProjectInfo {
        try Interruption.waitFor { [context = try context()] in try await project.check(in: context) }
    }

    /// - Parameter isJoin: Whether others have done the drawing, and its progress has been shown.
    func export(
        _ project: Bipack.Project, frameAt time: MediaTime? = nil, settings: ExportSettings, isJoin: Bool = false
    ) throws {
        let (output, context) = (try output, try context())
        let bar = Locked(Progress(style: try isJoin ? .none : progressStyle()))
        if !isJoin { try announceRenderer() }
        _ = try Interruption.waitFor {
            try await project.export(toPath: output, frameAt: time, settings: settings, in: context) { progress in
                bar.withLock { $0.show(done: Double(progress.framesDone), of: progress.frameCount) }
            }
        }
        Terminal.showStatus("")
    }

    func context() throws -> RenderContext {
        var context = RenderContext()
        context.library = library
        context.threads = try threads
        context.renderer = try renderer
        return context
    }

    func progressStyle() throws -> Progress.Style { try value(.progress, .cases) ?? .auto }

    var shard: Shard? {
        get throws {
            guard let text = text(.shard) else { return nil }
            let parts = text.split(separator: "/", omittingEmptySubsequences: false).map { Int($0) }
            guard parts.count == 2, let index = parts[0], let count = parts[1], let shard = try? Shard(index, of: count)
            else {
                throw Problem.invalid(
                    Option.shard.name, "\"\(text)\" is not valid",
                    advice: "allowed: I/N with I from 0 to N − 1, such as 0/4")
            }
            return shard
        }
    }

    /// A number that may end in k, M, G or T.
    private func quantity(_ option: Option, from least: Int, upTo most: Int, allowed: String) throws -> Int? {
        guard let text = text(option) else { return nil }
        let factor = ["k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12][text.suffix(1).lowercased()]
        let number = Rational(decimal: text.dropLast(factor == nil ? 0 : 1)).map { $0.double * (factor ?? 1) }
        guard let number, (Double(least)...Double(most)).contains(number) else {
            throw Problem.invalid(option.name, "\"\(text)\" is not valid", advice: "allowed: " + allowed)
        }
        return Int(number.rounded())
    }
}
