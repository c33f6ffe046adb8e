import BipackCore

/// A layer, and what its files turned out to be.
struct LayerSource: Sendable {
    let layer: Layer
    var file = ""
    /// With only the sound tracks that the layer plays.
    var facts = MediaFacts()
    /// Whether it plays the default track, and was not told what to do with the others.
    var leavesOutTracks = false
    /// The files of a run of numbered pictures, of which `file` is the first.
    var numberedFiles: [String] = []
    var matte: Footage?
    /// Whether it serves another layer as a matte, and so is not drawn itself.
    var isMatte = false
    var children: [LayerSource] = []

    var footage: Footage? {
        isAudio ? nil : facts.picture.map { Footage(file: file, facts: $0, numberedFiles: numberedFiles) }
    }

    /// Of its file's sound for an audio layer, and else of its picture.
    var length: Rational? { isAudio ? facts.sounds.map(\.end).max() : facts.picture?.frames.duration }

    /// The latest `sourceEnd` that a clip can have. Nil for any other layer.
    var fileLength: Rational? { layer.clip == nil ? nil : facts.lateSoundEnd ?? length }

    /// Whether it is only sound or a subtitle track.
    var drawsNothing: Bool {
        if case .subtitles(let subtitles) = layer.content { return !subtitles.isBurned }
        return isAudio || (layer.group?.background == nil && !children.isEmpty && children.allSatisfy(\.drawsNothing))
    }

    /// Whether it shows a picture itself. Those that do give their parent its length.
    var isDrawn: Bool { !drawsNothing && !isMatte }

    private var isAudio: Bool { layer.media?.role == .audio }
}

extension [LayerSource] {
    /// Depth first, in the order of the file.
    func firstPicture(usedAs role: Layer.Media.Role) -> PictureFacts? {
        for source in self {
            let own = source.layer.media?.role == role ? source.facts.picture : nil
            if let found = own ?? source.children.firstPicture(usedAs: role) {
                return found
            }
        }
        return nil
    }
}
