import BipackCore
import BipackMedia

extension Workspace {
    func open(_ name: String, warnings: Warnings = Warnings()) throws -> MediaFile {
        try MediaFile(folder + name, warnings: warnings)
    }

    /// One picture of a file, as it shows.
    func picture(_ name: String, at number: Int = 0, as format: FrameFormat = .rgb, warnings: Warnings = Warnings())
        throws -> Picture
    {
        try open(name, warnings: warnings).pictures(warnings: warnings).picture(at: number).shown(as: format)
    }
}

extension Picture {
    func shown(as format: FrameFormat = .rgb) throws -> Picture {
        var scene = Scene(size.width, size.height, on: .transparent)
        scene.add(self)
        return try scene.drawn(as: format)
    }
}
