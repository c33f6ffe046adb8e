/// Decodes the pictures of one file by their number: quickly in order, and exactly in any order.
package protocol PictureReader: AnyObject {
    /// A picture, upright. Where the file is damaged it is the best that can be had, with a warning.
    func picture(at number: Int) throws -> Picture

    /// The same at a size, for a vector image. Any other file keeps its own size.
    func picture(at number: Int, drawnSize: PixelSize?) throws -> Picture

    /// The same for a reader that is asked for no other. A key frame then comes without the frames after it being decoded.
    func onlyPicture(at number: Int) throws -> Picture
}

extension PictureReader {
    package func onlyPicture(at number: Int) throws -> Picture { try picture(at: number) }
}

extension PictureReader {
    package func picture(at number: Int, drawnSize: PixelSize?) throws -> Picture { try picture(at: number) }
}
