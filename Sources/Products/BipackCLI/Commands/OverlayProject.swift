import Bipack
import BipackCore
import BipackProject

/// The project behind `key` and `matte`: one clip over one background.
struct OverlayProject {
    private struct Part {
        private(set) var layer: JSON
        let picture: PictureFacts

        init(_ path: String, session: MediaSession) throws {
            guard let picture = try session.facts(of: path).picture else {
                throw Problem.invalid(path, "has no picture")
            }
            self.picture = picture
            layer = try session.layer(showing: path)
            // An overlay ends with the pictures.
            layer["sourceEnd"] = nil
        }

        var duration: Rational? { layer["type"] == "video" ? picture.frames.duration : nil }
    }

    private let clip: Part
    private let background: Part

    init(_ clip: String, on background: String, session: MediaSession) throws {
        self.clip = try Part(clip, session: session)
        self.background = try Part(background, session: session)
    }

    func project(fit: Fit, clipKeys: JSON) -> JSON {
        var project: JSON = ["version": JSON(BipackProject.Project.formatVersion)]
        var below = background.layer
        var above = clip.layer
        switch (background.duration, clip.duration) {
        case (let backgroundEnd?, let clipEnd?):
            below["id"] = "background"
            above["id"] = "foreground"
            project["duration"] = ["of": clipEnd < backgroundEnd ? "foreground" : "background"]
        case (nil, nil):
            // Left alone, the first picture would set the canvas.
            project["width"] = JSON(clip.picture.size.width)
            project["height"] = JSON(clip.picture.size.height)
        default:
            break
        }
        below["fit"] = .string(Fit.cover.rawValue)
        above["fit"] = .string(fit.rawValue)
        project["layers"] = [below, .object((above.members ?? []) + (clipKeys.members ?? []))]
        return project
    }
}
