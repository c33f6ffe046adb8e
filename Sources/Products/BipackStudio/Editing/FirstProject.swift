import BipackCore
import BipackEngine
import BipackProject

/// What the studio starts from when it is given no project: a media file, another editor's timeline, or nothing.
enum FirstProject {
    /// The canvas is written out, so that it stays when layers are reordered.
    static func json(of media: String?, in folder: Folder, warnings: Warnings) throws -> JSON {
        var project: JSON = ["version": JSON(Project.formatVersion)]
        guard let media else { return .object(project.members! + [JSON.Member("layers", [])]) }
        guard media.fileExtension != "otio" else {
            let timeline = try Document(
                at: folder.file(media), resources: JobResources(warnings: warnings, root: folder.root))
            return timeline.json.movingFileNames(from: timeline.folder, to: folder.path)
        }
        let resources = JobResources(root: folder.root)
        var layer = try Document.layer(showing: folder.file(media), resources: resources)
        layer["src"] = JSON.string(media).escapingVariables
        if let picture = try resources.facts(of: folder.file(media)).picture {
            let rate = picture.frames.rate.perSecond
            project["width"] = JSON(picture.size.width)
            project["height"] = JSON(picture.size.height)
            project["fps"] = picture.kind == .video ? JSON(typed: rate.description) : nil
            layer["duration"] = picture.kind == .still ? JSON(Operations.slideSeconds) : nil
        }
        project["layers"] = [layer]
        return project
    }
}
