import BipackCore

/// One layer of a project: what every kind has, and its kind's own content. `Layer+Keys.swift` has the keys of each.
package struct Layer: Hashable, Sendable {
    /// The `type` of a layer in the project file.
    package enum Kind: String, CaseIterable, Sendable {
        case video, image, audio, color, shape, text, subtitles, adjustment, group, sequence, custom
    }

    /// Indirect, since the payloads are large and preparing recurses through nested layers.
    package indirect enum Content: Hashable, Sendable {
        case video(Video)
        case image(Image)
        case audio(Audio)
        case solid(Solid)
        case shape(Shape)
        case text(Text)
        case subtitles(Subtitles)
        case adjustment(Adjustment)
        /// A group or a sequence.
        case group(Group)
        case custom(Custom)
    }

    /// Where it stands in its file, such as `layers[2]`. A copy that `each` has made is numbered, as in `layers[2]#0`.
    package var path: String
    package var id: String?
    package var isEnabled = true
    package var start = Instant.start
    package var duration: Extent?
    package var end: Instant?
    var part: Part?
    var fadeIn = Fade()
    var fadeOut = Fade()
    package var transition: TransitionUse?
    /// What its animated keys need of its own time. `ownTimeUse` adds the rest.
    var animationsUse = OwnTimeUse.nothing
    package var content: Content
}

/// The parts that several kinds share. No switch here has a `default`, so a new kind must answer each.
extension Layer {
    /// The media file that a layer plays or shows.
    struct Media {
        /// What the file must be.
        enum Role {
            case video, image, audio
        }

        let src: String
        let role: Role
    }

    var media: Media? {
        switch content {
        case .video(let video): Media(src: video.clip.src, role: .video)
        case .image(let image): Media(src: image.src, role: .image)
        case .audio(let audio): Media(src: audio.clip.src, role: .audio)
        case .solid, .shape, .text, .subtitles, .adjustment, .group, .custom: nil
        }
    }

    var kind: Kind {
        switch content {
        case .video: .video
        case .image: .image
        case .audio: .audio
        case .solid: .color
        case .shape: .shape
        case .text: .text
        case .subtitles: .subtitles
        case .adjustment: .adjustment
        case .group(let group): group.isSequence ? .sequence : .group
        case .custom: .custom
        }
    }

    /// Nil unless it is a video or audio layer.
    var clip: Clip? {
        switch content {
        case .video(let video): video.clip
        case .audio(let audio): audio.clip
        case .image, .solid, .shape, .text, .subtitles, .adjustment, .group, .custom: nil
        }
    }

    /// Nil for a layer that shows nothing.
    var appearance: Appearance? {
        switch content {
        case .video(let video): video.appearance
        case .image(let image): image.appearance
        case .solid(let solid): solid.appearance
        case .shape(let shape): shape.appearance
        case .text(let text): text.appearance
        case .subtitles(let subtitles): subtitles.appearance
        case .adjustment(let adjustment):
            Appearance(
                mask: adjustment.mask, effects: adjustment.effects, layerMatte: adjustment.matte,
                opacity: adjustment.opacity)
        case .group(let group): group.appearance
        case .custom(let custom): custom.appearance
        case .audio: nil
        }
    }

    var sizing: Sizing {
        switch content {
        case .video(let video): .fitted(video.appearance.fit ?? .contain)
        case .image(let image): .fitted(image.appearance.fitOfImageOrGroup)
        case .group(let group):
            group.layout != nil && group.appearance.size == nil && group.appearance.fit == nil
                ? .natural : .fitted(group.appearance.fitOfImageOrGroup)
        case .solid, .custom, .adjustment: .fitted(.fill)
        case .shape(let shape):
            shape.hasCoordinates && shape.appearance.size != nil ? .fitted(shape.appearance.fit ?? .contain) : .natural
        case .text, .subtitles, .audio: .natural
        }
    }

    /// Nil for a layer that can have no sound.
    var sound: Sound? {
        switch content {
        case .video(let video): video.sound
        case .audio(let audio): audio.sound
        case .group(let group): group.sound
        case .image, .solid, .shape, .text, .subtitles, .adjustment, .custom: nil
        }
    }

    var textStyle: TextStyle? {
        switch content {
        case .text(let text): text.style
        case .subtitles(let subtitles): subtitles.style
        case .video, .image, .audio, .solid, .shape, .adjustment, .group, .custom: nil
        }
    }

    /// Nil for a layer that holds no others.
    var group: Group? {
        switch content {
        case .group(let group): group
        case .video, .image, .audio, .solid, .shape, .text, .subtitles, .adjustment, .custom: nil
        }
    }

    var children: [Layer] { group?.layers ?? [] }
}

/// How a layer's picture gets its size.
enum Sizing: Equatable, Sendable {
    /// It keeps its source's size, and has no box.
    case natural
    case fitted(Fit)
}

extension Appearance {
    /// By default these are enlarged only if they are given a size.
    fileprivate var fitOfImageOrGroup: Fit { fit ?? (size == nil ? .scaleDown : .contain) }
}

extension [Layer] {
    /// Of these and all the layers in them, enabled or not.
    var ids: [String] { flatMap { [$0.id].compactMap { $0 } + $0.children.ids } }
}
