import BipackCore

/// A reader of one picture file, which has looked at its headers and nothing more.
package protocol ImageReader: PictureReader {
    var facts: PictureFacts { get }
}

/// The pictures that FFmpeg cannot read, or reads otherwise than browsers do. Each is known by its content.
package enum ImageFormat: Sendable {
    case gif, webp, heif, svg, tiff, exr
    /// CMYK, or with arithmetic coding.
    case unusualJPEG

    /// The whole file is held in memory while it shows.
    private static let mostBytes = 1 << 30
    /// Enough for a JPEG's thumbnails and profiles, which come before its frame.
    private static let mostJPEGHeaderBytes = 16 << 20
    private static let heifBrands = ["heic", "heix", "heim", "heis", "mif1", "avif"]

    /// Nil for any other file.
    package init?(of path: String) throws {
        let file = try InputFile(path)
        let start = try file.read(upTo: 1 << 16)
        if let format = ImageFormat(signature: start) {
            self = format
        } else if TIFFReader.recognises(start) {
            self = .tiff
        } else if start.starts(with: EXRReader.signature) {
            self = .exr
        } else if SVGReader.recognises(start, named: path) {
            self = .svg
        } else if start.starts(with: [0xFF, 0xD8]),
            let header = try JPEGHeader(start) ?? JPEGHeader(start + file.read(upTo: Self.mostJPEGHeaderBytes))
        {
            try within(path) { try Limits.check(source: header.size) }
            guard header.isCMYK || header.isArithmetic else { return nil }
            self = .unusualJPEG
        } else {
            // FFmpeg refuses a huge PNG or JPEG too, but does not say why.
            if start.has("IHDR", at: 12), let width = start.number(at: 16, width: 4),
                let height = start.number(at: 20, width: 4)
            {
                try within(path) { try Limits.check(source: PixelSize(width, height)) }
            }
            return nil
        }
    }

    /// One of those that a web page, and so an SVG, can hold.
    init?(signature start: [UInt8]) {
        if start.has("GIF87a") || start.has("GIF89a") {
            self = .gif
        } else if start.has("RIFF"), start.has("WEBP", at: 8) {
            self = .webp
        } else if start.has("ftyp", at: 4), Self.heifBrands.contains(where: { start.has($0, at: 8) }) {
            self = .heif
        } else {
            return nil
        }
    }

    package func reader(of path: String, warnings: Warnings) throws -> any ImageReader {
        try reader(of: ImageFile(path, mostBytes: Self.mostBytes, warnings: warnings))
    }

    func reader(of file: ImageFile) throws -> any ImageReader {
        switch self {
        case .tiff: try TIFFReader(file)
        case .exr: try EXRReader(file)
        case .gif: try GIFReader(file)
        case .webp: try WebPReader(file)
        case .heif: try HEIFReader(file)
        case .svg: try SVGReader(file)
        case .unusualJPEG: try JPEGReader(file)
        }
    }
}
