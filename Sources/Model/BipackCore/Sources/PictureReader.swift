/// Decodes the pictures of one file by their number: quickly in order, and exactly in any order.
package protocol PictureReader: AnyObject {
    /// A picture, upright. Where the file is damaged it is the best that can be had, with a warning.
    func picture(at number: Int) throws -> Picture

    /// The same at a size, for a vector image. Any other file keeps its own size.
    func picture(at number: Int, drawnSize: PixelSize?) throws -> Picture
}

extension PictureReader {
    package func picture(at number: Int, drawnSize: PixelSize?) throws -> Picture { try picture(at: number) }
}
