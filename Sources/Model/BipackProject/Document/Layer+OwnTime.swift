import BipackCore

/// What a layer needs to know of its own time. An edit that moves an edge of it must keep that as it was.
enum OwnTimeUse: Comparable, Sendable {
    case nothing
    /// How long ago it started.
    case start
    /// That, and how long it lasts.
    case length
}

extension Layer {
    /// For all but its fades, a clip's source time and the layers inside it.
    var ownTimeUse: OwnTimeUse {
        let ofMatte: OwnTimeUse = appearance?.matte != nil && clip == nil ? .start : .nothing
        let ofReveal: OwnTimeUse = textStyle?.reveal == nil ? .nothing : .length
        let ofEffects = appearance?.effects.map(\.ownTimeUse).max() ?? .nothing
        return max(animationsUse, ofMatte, ofReveal, ofEffects, contentsUse)
    }

    /// An animated picture needs its start too, but only its file tells that it is one.
    private var contentsUse: OwnTimeUse {
        switch content {
        case .video, .audio:
            // These two work on all that the clip plays.
            let hasBus = clip?.audioTrack == .all && sound?.effects.isEmpty == false
            return clip?.loudness != nil || hasBus ? .length : .nothing
        case .subtitles(let subtitles): return subtitles.follows == nil ? .length : .nothing
        case .custom: return .length
        case .image, .solid, .shape, .text, .adjustment, .group: return .nothing
        }
    }
}

extension EffectUse {
    fileprivate var ownTimeUse: OwnTimeUse {
        let isTimed = start != .start || duration != nil
        return isTimed || type == CustomUse.type || effect.changesWithTime ? .length : .nothing
    }
}
