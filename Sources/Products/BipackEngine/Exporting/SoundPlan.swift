import BipackCore
import BipackMedia
import BipackPlan
import BipackProject

/// Where the sound of an export comes from.
enum SoundPlan {
    case mixed(SoundEncoderSettings, SoundOptions, loudness: Double?)
    case copied(SoundCopy)

    /// Nil if the output has no sound.
    init?(beside video: VideoPlan, request: ExportRequest, container: Container) throws {
        guard container.holdsSound, var options = request.sound else { return nil }
        let composition = video.composition
        options.accompaniesMaster = video.isProRes
        // Checked even for a silent project, so that a wrong option is wrong every time.
        let settings = try SoundEncoderSettings(options, container: container)
        guard !composition.timeline.mix.tracks.isEmpty else { return nil }
        // Only ProRes that is the source's own keeps compressed sound.
        let needsPCM = video.isProRes && video.copiedStream == nil && options.codec == nil
        if request.copies, request.loudness == nil,
            let copy = try composition.soundCopy(of: video.frames, options: options, container: container),
            copy.isPCM || !needsPCM
        {
            self = .copied(copy)
        } else {
            options.chosenRate = settings.sampleRate
            self = .mixed(settings, options, loudness: request.loudness)
        }
    }

    var isCopied: Bool { if case .copied = self { true } else { false } }

    var stream: MovieStreams.Sound {
        switch self {
        case .mixed(let settings, _, _): .encoded(settings)
        case .copied(let copy): .copied(copy)
        }
    }

    /// Nil if the sound is copied.
    func mix(of composition: Composition, frames: Range<Int>) throws -> MixedSound? {
        guard case .mixed(let settings, let options, let loudness) = self else { return nil }
        return try MixedSound(
            of: composition, frames: frames, options: options, loudness: loudness,
            lossyEncoder: settings.isLossy ? settings : nil)
    }
}

extension Composition {
    fileprivate func soundCopy(of frames: Range<Int>, options: SoundOptions, container: Container) throws -> SoundCopy?
    {
        let span = timeline.span(of: frames)
        guard let (path, number, times) = timeline.mix.untouchedSound(in: span) else { return nil }
        return SoundCopy(
            of: try resources.media.file(path), track: number, times: times, outputDuration: span.length,
            options: options,
            container: container)
    }
}
