import BipackCore
import BipackEngine
import BipackProject

/// The project behind `key` and `matte`: one clip over one background.
struct Overlay {
    private struct Part {
        let layer: JSON
        let picture: PictureFacts

        init(_ path: String, resources: JobResources) throws {
            guard let picture = try resources.facts(of: path).picture else {
                throw Problem.invalid(path, "has no picture")
            }
            self.picture = picture
            layer = try Document.layer(showing: path, resources: resources)
        }

        var duration: Rational? { layer["type"] == "video" ? picture.frames.duration : nil }
    }

    private let clip: Part
    private let background: Part

    init(_ clip: String, on background: String, resources: JobResources) throws {
        self.clip = try Part(clip, resources: resources)
        self.background = try Part(background, resources: resources)
    }

    func project(fit: Fit, clipKeys: JSON) -> JSON {
        var project: JSON = ["version": JSON(Project.formatVersion)]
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
