import Bipack
import BipackCore
import BipackProject

/// A video or a sound that `trim` or `join` cuts from.
struct Recording {
    /// Sound alone is cut to a hundredth of a second.
    private static let soundRate = FrameRate(100)

    let path: String
    let picture: PictureFacts?
    let rate: FrameRate
    private let duration: Rational
    private let whole: JSON

    init(_ path: String, session: MediaSession) throws {
        let facts = try session.facts(of: path)
        guard facts.picture?.kind != .still else {
            throw Problem.invalid(path, "is a still picture", advice: "show it with an image layer in a project")
        }
        self.path = path
        picture = facts.picture
        rate = facts.picture?.frames.ownRate ?? Self.soundRate
        duration = facts.lateSoundEnd ?? facts.picture?.frames.duration ?? facts.sound?.end ?? 0
        whole = try session.layer(showing: path)
    }

    /// How long it is in a project of some rate. Video is rounded to the nearest frame, so that none is repeated to
    /// fill a small rest and the next clip begins on a frame.
    func frameCount(at rate: FrameRate) -> Int {
        max(1, picture == nil ? rate.firstFrame(from: duration) : rate.nearestFrame(to: duration))
    }

    /// The layer that plays all of it, in a project at the rate of `main`. Where there is no picture to keep in step with,
    /// a sound ends on its last sample.
    func layer(beside main: Recording) -> JSON {
        let count = frameCount(at: main.rate)
        var layer = whole
        if main.picture != nil, main.rate.instant(ofFrame: count) != duration {
            layer["duration"] = .string("\(count)f")
        }
        return layer
    }

    /// A project that plays layers in turn, at this recording's size and rate.
    ///
    /// - Parameter keepsAlpha: Whether what is transparent in the layers stays so.
    func project(playing layers: [JSON], keepsAlpha: Bool) -> JSON {
        var project = sequence(of: layers, keepsAlpha: keepsAlpha)
        if layers.count == 1 { project["layers"] = .array(layers) }
        return project
    }

    /// The same, with a sequence even around one layer.
    func sequence(of layers: [JSON], keepsAlpha: Bool) -> JSON {
        var project: JSON = ["version": JSON(BipackProject.Project.formatVersion)]
        project["width"] = picture.map { JSON($0.size.width) }
        project["height"] = picture.map { JSON($0.size.height) }
        project["fps"] = rate.json
        project["colorSpace"] = picture.map { _ in .string(ColorSpaceChoice.source.rawValue) }
        project["background"] = keepsAlpha ? .string("transparent") : nil
        project["layers"] = [["type": "sequence", "layers": .array(layers)]]
        return project
    }

    var hasAlpha: Bool { picture?.format.hasAlpha == true }
}
