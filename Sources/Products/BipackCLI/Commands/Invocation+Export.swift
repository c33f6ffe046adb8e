import Bipack
import BipackCore
import BipackMedia
import BipackProject

extension Invocation {
    var output: String {
        get throws {
            guard let output = text(.output) else {
                throw Problem.invalid(command.name, "-o OUT is missing", advice: "usage: \(command.usage)")
            }
            return output
        }
    }

    var reportFile: ReportFile? {
        get throws { try text(.report).map { try ReportFile($0, beside: output) } }
    }

    var threads: Int? {
        get throws { try value(.threads, ExportRanges.threads) }
    }

    var renderer: RenderContext.Renderer {
        get throws { try value(.renderer, RenderContext.Renderer.format) ?? .cpu }
    }

    /// Says which device GL has chosen, since that decides its speed.
    func announceRenderer() throws {
        guard try renderer == .gl else { return }
        let device = try renderer.device
        if try progressStyle() == .auto {
            Message(note: "drawing with \(device)").tell()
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
        warnOfIdleOptions(for: container)
        _ = try progressStyle()
        _ = try context()

        var settings = ExportSettings()
        settings.from = try time(.from)
        settings.to = try time(.to)
        try readPictureOptions(into: &settings)
        settings.gop = try value(.gop, ExportRanges.gop)
        settings.codec = text(.codec)
        settings.preset = text(.preset)
        settings.audioCodec = text(.audioCodec)
        settings.crf = try value(.crf, ExportRanges.crf)
        settings.bitrate = try quantity(
            .bitrate, in: ExportRanges.bitsPerSecond, allowed: "bits a second from 1k to 2000M, such as 8M")
        settings.includesAudio = !has(.noAudio)
        settings.sampleRate = try value(.sampleRate, .whole(SoundOptions.sampleRates))
        settings.channels = try value(.channels, ExportRanges.channels)
        settings.loudness = try value(.loudness, ExportRanges.loudness)
        settings.copiesUntouched = has(.copy) && !has(.noCopy)
        settings.otherOutputs = try reportFile.map { [$0.path] } ?? []
        settings.cacheFolder = text(.cache)
        settings.cacheLimit =
            try quantity(.cacheLimit, in: 0...1 << 60, allowed: "bytes, such as 500M or 20G")
            ?? settings.cacheLimit
        settings.shard = try shard.map { ExportSettings.Shard($0.index, of: $0.count) }
        return settings
    }

    func time(_ option: Option) throws -> MediaTime? {
        try value(option, .time).flatMap { _ in text(option).map(MediaTime.init(stringLiteral:)) }
    }

    /// The times of `--at`, which may also be a percentage of the project or count from its end.
    var moments: [MediaTime] {
        get throws {
            try texts(.at).map { text in
                _ = try ValueFormat.layerMoment.value(of: JSON(typed: text), named: Option.at.name)
                return MediaTime(stringLiteral: text)
            }
        }
    }

    func check(_ project: Bipack.Project) throws -> ProjectInfo {
        try Interruption.waitFor { [context = try context()] in try await project.check(in: context) }
    }

    /// - Parameter isJoin: Whether shards have encoded the segments, so that this export only joins them and shows no
    ///   progress.
    func export(
        _ project: Bipack.Project, frameAt time: MediaTime? = nil, settings: ExportSettings, isJoin: Bool = false
    ) throws {
        let output = try output
        let context = try context()
        let bar = Locked(Progress(style: try isJoin ? .none : progressStyle()))
        if !isJoin { try announceRenderer() }
        let report = try Interruption.waitFor {
            try await project.export(toPath: output, frameAt: time, settings: settings, in: context) { progress in
                bar.withLock {
                    $0.show(done: Double(progress.framesDone), of: progress.frameCount, fraction: progress.fraction)
                }
            }
        }
        Terminal.showStatus("")
        try reportFile?.write([report])
    }

    func context() throws -> RenderContext {
        var context = session.context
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

    private func readPictureOptions(into settings: inout ExportSettings) throws {
        guard !has(.scale) || !has(.size) else {
            throw Problem.invalid(
                Option.size.name, "is given as well as \(Option.scale.name)", advice: "give one of the two")
        }
        settings.scale = try value(.scale, ExportRanges.scale)
        (settings.width, settings.height) = try text(.size).map(Self.sides) ?? (nil, nil)
        settings.exactFrameRate = try value(.fps, .rate)
        settings.colorSpace = try value(.colorSpace, ValueFormat<ColorSpaceChoice>.cases).map(WorkingSpace.init)
        settings.depth = try value(.depth, ExportRanges.depth)
    }

    private static func sides(of text: String) throws -> (Int?, Int?) {
        let parts = text.lowercased().split(omittingEmptySubsequences: false) { "x×".contains($0) }
        let sides = parts.map { Int($0).flatMap { (1...Limits.canvasSide).contains($0) ? $0 : nil } }
        guard parts.count == 2, sides != [nil, nil], zip(parts, sides).allSatisfy({ $0 == "auto" || $1 != nil }) else {
            let advice = "allowed: a width and a height up to \(Limits.canvasSide), such as 1280x720 or 1280xauto"
            throw Problem.invalid(Option.size.name, "\"\(text)\" is not valid", advice: advice)
        }
        return (sides[0], sides[1])
    }

    /// They are not refused, since scripts may pass them.
    private func warnOfIdleOptions(for container: Container) {
        let idle: [(options: [Option], applies: Bool, when: String)] = [
            ([.audioCodec, .sampleRate, .channels], has(.noAudio), "with \(Option.noAudio.name)"),
            ([.cacheLimit], !has(.cache), "without \(Option.cache.name)"),
            ([.scale, .size, .fps, .colorSpace, .depth], !container.holdsPictures, "for .\(container) output"),
        ]
        for (options, applies, when) in idle where applies {
            for option in options where has(option) {
                session.warnings.add(option.name, "does nothing \(when)")
            }
        }
    }

    /// A number that may end in k, M, G or T.
    private func quantity(_ option: Option, in range: ClosedRange<Int>, allowed: String) throws -> Int? {
        guard let text = text(option) else { return nil }
        let factor = ["k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12][text.suffix(1).lowercased()]
        let number = Rational(decimal: text.dropLast(factor == nil ? 0 : 1)).map { $0.double * (factor ?? 1) }
        guard let number, (Double(range.lowerBound)...Double(range.upperBound)).contains(number) else {
            throw Problem.invalid(option.name, "\"\(text)\" is not valid", advice: "allowed: " + allowed)
        }
        return Int(number.rounded())
    }
}
