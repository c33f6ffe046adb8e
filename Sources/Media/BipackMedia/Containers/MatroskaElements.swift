import BipackCore
import CFFmpeg

/// The cropping of a Matroska or WebM track, which FFmpeg 5.1 does not read, by RFC 9559.
struct MatroskaElements {
    private enum ID: Int {
        case segment = 0x1853_8067
        case tracks = 0x1654_AE6B
        case trackEntry = 0xAE
        case video = 0xE0
        case pixelWidth = 0xB0
        case pixelHeight = 0xBA
        case displayWidth = 0x54B0
        case displayHeight = 0x54BA
        case cropLeft = 0x54CC
        case cropTop = 0x54BB
        case cropRight = 0x54DD
        case cropBottom = 0x54AA
    }

    /// The tracks are among a file's first elements.
    private static let mostChildren = 200

    let file: InputFile

    /// - Parameter number: Counts the video tracks from 0.
    func aperture(ofVideo number: Int) -> Aperture? {
        let entries = children(.segment, in: 0..<file.status.byteCount).prefix(1)
            .flatMap { children(.tracks, in: $0).prefix(1) }.flatMap { children(.trackEntry, in: $0) }
        guard let video = entries.flatMap({ children(.video, in: $0) }).dropFirst(number).first else { return nil }
        let value = { (id: ID) in
            let bytes = children(id, in: video).first { _ in true }.map {
                file.bytes(min(4, $0.count), at: $0.lowerBound)
            }
            return Double(Int(bigEndian: bytes ?? []))
        }
        let before = Size(value(.cropLeft), value(.cropTop))
        let after = Size(value(.cropRight), value(.cropBottom))
        guard before + after != .zero else { return nil }
        let whole = Size(value(.pixelWidth), value(.pixelHeight))
        let display = Size(value(.displayWidth), value(.displayHeight))
        var aperture = Aperture(size: whole - before - after, centerOffset: (before - after) / 2)
        // The display size is that of the cropped picture. One that repeats the whole size was not updated for the crop.
        if let size = aperture?.size, display.min() > 0, display != whole {
            aperture?.pixelAspect = Rational(positive: av_d2q(display.x * size.y / (display.y * size.x), 1 << 16))
        }
        return aperture
    }

    /// The content of the elements with an id.
    private func children(_ id: ID, in range: Range<Int>) -> some Sequence<Range<Int>> {
        let elements = sequence(state: range) { rest -> (id: Int, content: Range<Int>)? in
            guard let element = element(atStartOf: rest) else { return nil }
            rest = element.content.upperBound..<rest.upperBound
            return element
        }
        return elements.prefix(Self.mostChildren).lazy.filter { $0.id == id.rawValue }.map(\.content)
    }

    /// An id and a length each tell their own width by their leading zeros. An unknown length reaches to the end.
    private func element(atStartOf range: Range<Int>) -> (id: Int, content: Range<Int>)? {
        let header = file.bytes(min(12, range.count), at: range.lowerBound)
        guard let idWidth = header.first.map({ $0.leadingZeroBitCount + 1 }), idWidth < header.count,
            case let width = header[idWidth].leadingZeroBitCount + 1, width <= min(8, header.count - idWidth)
        else { return nil }
        let length = Int(bigEndian: header[idWidth..<idWidth + width]) & (1 << (7 * width) - 1)
        return (Int(bigEndian: header[..<idWidth]), range.dropFirst(idWidth + width).prefix(length))
    }
}
