import BipackCore
import BipackMedia

extension Export {
    func checkOutput() throws {
        guard video.hasPictures || sound != nil else {
            throw Problem.invalid(outputName, "holds only sound, and there is none to write")
        }
        guard !container.isImage || numbering != nil || frames.count == 1 else {
            throw Problem.invalid(
                outputName, "is one picture, and there are \(frames.count) frames",
                advice: "put a number in the name, as in frames/%04d.\(container), or use bipack frame or batch --at")
        }
        let inputs = Set(composition.inputs.compactMap { FileStatus(of: $0)?.identity })
        let isInput = { (path: String) in FileStatus(of: path).map { inputs.contains($0.identity) } ?? false }
        let outputs = (0..<(numbering == nil ? 1 : frames.count)).lazy.map(path).filter {
            $0 != Container.standardOutput
        }
        if let clash = outputs.first(where: isInput) ?? request.otherOutputs.first(where: isInput) {
            throw Problem.invalid(
                clash, "is one of the inputs, and would be overwritten", advice: "choose another name")
        }
    }

    /// Says what cannot be copied or cached as it was asked to be.
    func warnOfFallbacks() {
        let warnings = composition.resources.warnings
        for warning in video.warnings {
            warnings.add(warning.subjects.first, warning.cause, advice: warning.advice)
        }
        if let reason {
            warnings.add(nil, "\(sound?.isCopied == true ? "only the sound" : "nothing") is copied: \(reason)")
        }
        if case .mixed(_, let options, _) = sound, options.chosenChannels == nil,
            options.usualChannels > options.channels
        {
            warnings.add(
                nil, "the sound must be encoded, so its \(options.usualChannels) channels are mixed down to stereo")
        }
        if request.cache != nil, !isJoinable {
            warnings.add(nil, "\(unjoinable), and is exported in one pass")
        }
    }

    /// Why copying was asked for and no frame is copied, or no sound where that is all that there is.
    package var reason: String? {
        guard request.copies, !video.hasPictures else { return video.reason }
        guard sound?.isCopied != true else { return nil }
        guard let file = composition.timeline.mix.untouchedSound(in: composition.timeline.span(of: frames))?.file else {
            return "the sound is joined, mixed or changed"
        }
        return "the sound of \(file) cannot go into this .\(container) as it is"
    }

    /// Says what of the project the output loses, and which settings do nothing.
    func warnOfWhatIsDropped() {
        let warn = { composition.resources.warnings.add(outputName, $0, advice: $1) }
        if let settings = video.track?.settings, video.track?.matched == nil {
            if !composition.timeline.background.isOpaque, !settings.keepsAlpha {
                warn(
                    "cannot be transparent in this format and codec, so what is clear is black",
                    "write ProRes in .mov, VP9 in .webm, .png or .gif")
            }
            if request.video.bitsPerSecond != nil, !settings.takesBitRate {
                warn("its codec takes no bit rate, so that is left out", nil)
            }
        }
        if sound == nil, container.holdsSound, request.loudness != nil {
            warn("has no sound, so the loudness is left out", nil)
        }
        if composition.timeline.color.bitDepth > 8,
            composition.timeline.customReferences.contains(where: { !$0.isOverlay })
        {
            warn("has only 8 bits of SDR where a custom effect acts", nil)
        }
        if video.copiedStream?.hasDolbyVision == true, !container.holdsDolbyVision {
            warn("cannot be marked as Dolby Vision, and plays as the HDR underneath", "write .mp4")
        }
        warnOfDroppedAnnotations()
    }

    /// Nobody expects them in a picture, nor subtitles in a file of sound alone.
    private func warnOfDroppedAnnotations() {
        guard !container.isImage else { return }
        let annotations = annotations
        let dropped: KeyValuePairs = [
            "metadata": !annotations.metadata.isEmpty && !container.holdsMetadata,
            "chapters": !annotations.chapters.isEmpty && !container.holdsChapters,
            "subtitle tracks": !annotations.subtitles.isEmpty && container.holdsPictures && !container.holdsSubtitles,
        ]
        for (what, isDropped) in dropped where isDropped {
            composition.resources.warnings.add(
                outputName, "is written without the \(what), which .\(container) cannot hold")
        }
    }

    var cannotBeShared: Problem {
        .invalid(nil, "\(unjoinable), so it cannot be shared out", advice: "export it on one machine")
    }

    private var unjoinable: String {
        let what = container.isMovie ? request.video.codec ?? "this codec" : ".\(container) output"
        return "\(what) cannot be joined from segments"
    }
}
