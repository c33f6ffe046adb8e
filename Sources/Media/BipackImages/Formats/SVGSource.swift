import BipackCore
import CDrawing

/// The text of an SVG as design tools save it, rewritten where librsvg would draw less of it than a browser does.
struct SVGSource {
    private static let linkingElements = ["image", "use", "feImage", "xi:include"]
    /// What librsvg leaves out, by the text that gives it away.
    private static let omissions: KeyValuePairs = [
        "<animate": "animation", "<set ": "animation", "@keyframes": "animation", "<script": "scripts",
        "@font-face": "fonts of its own", "@import": "other style sheets", "transform-origin": "a transform-origin",
        "<textPath": "text on a path",
    ]
    private static let unknownColors = [
        "lab(", "lch(", "oklab(", "oklch(", "hwb(", "color(", "color-mix(", "light-dark(",
    ]
    /// How deep one custom property may refer to others, and how long a value may be.
    private static let deepestReference = 8
    private static let longestValue = 1000

    private(set) var bytes: [UInt8]
    private let file: ImageFile

    init(_ file: ImageFile) throws {
        self.file = file
        bytes = Array(file.bytes)
        fillCustomProperties()
        try relabelPictures()
        warnOfOmissions()
    }

    /// Replaces each `var(--name, fallback)` by the property's value. If several are declared, the first stands for all.
    private mutating func fillCustomProperties() {
        guard bytes.holds("var(") else { return }
        let values = declaredProperties()
        let mostBytes = 4 * bytes.count + (1 << 20)
        for _ in 0..<Self.deepestReference where bytes.count < mostBytes && bytes.holds("var(") {
            var room = mostBytes
            bytes = bytes.replacingParts(from: "var(", length: Self.lengthOfCall) { call in
                let parts = call.dropFirst("var(".count).dropLast().split(separator: UInt8(ascii: ","), maxSplits: 1)
                let declared = parts.first.flatMap { values[String(decoding: $0, as: UTF8.self).trimmed] } ?? []
                if declared.count > 1 { warn("custom properties that have several values") }
                let value = declared.first ?? parts.dropFirst().first?.drop { $0 == 32 } ?? call
                room -= value.count
                return Array(room > 0 ? value : call)
            }
        }
    }

    /// All that looks like CSS's `name: value`. An attribute's value has no name.
    private var declarations: [(name: Substring, value: ArraySlice<UInt8>)] {
        let pieces = bytes.split(whereSeparator: ";{}\"<>".utf8.contains)
        return pieces.map { piece in
            let colon = piece.prefix(Self.longestValue).firstIndex(of: UInt8(ascii: ":"))
            // A comment or the opening of an attribute in single quotes may stand before the name.
            let before = piece[..<(colon ?? piece.startIndex)]
            let name = before.split { $0 <= 32 || "/'".utf8.contains($0) }.last ?? []
            let value = piece[(colon.map { $0 + 1 } ?? piece.startIndex)...].drop { $0 <= 32 }
            let quote = UInt8(ascii: "'")
            return (
                String(decoding: name, as: UTF8.self)[...],
                before.contains(quote) ? value.prefix { $0 != quote } : value
            )
        }
    }

    /// One that follows another value for the same property has that to fall back on.
    private var hasUnknownColor: Bool {
        let all = declarations
        return zip(all, all.dropFirst()).contains { before, declaration in
            Self.unknownColors.contains { declaration.value.has($0) }
                && (declaration.name.isEmpty || before.name != declaration.name)
        }
    }

    /// The different values of each `--name: value`, in order.
    private func declaredProperties() -> [Substring: [ArraySlice<UInt8>]] {
        declarations.reduce(into: [:]) { values, declaration in
            let (name, value) = declaration
            guard name.hasPrefix("--"), value.count <= Self.longestValue else { return }
            if values[name, default: []].count < 2, values[name]?.first != value {
                values[name, default: []].append(value)
            }
        }
    }

    /// Up to the bracket that closes the first.
    private static func lengthOfCall(_ text: ArraySlice<UInt8>) -> Int? {
        var depth = 0
        let end = text.prefix(longestValue).firstIndex { byte in
            depth += byte == UInt8(ascii: "(") ? 1 : byte == UInt8(ascii: ")") ? -1 : 0
            return depth == 0 && byte == UInt8(ascii: ")")
        }
        return end.map { $0 + 1 - text.startIndex }
    }

    /// librsvg trusts an embedded picture's label, and can be relied on only for PNG and JPEG.
    private mutating func relabelPictures() throws {
        let lengthOfLink = { (text: ArraySlice<UInt8>) in
            text.dropFirst(6).prefix { $0 != text[text.startIndex + 5] }.count + 6
        }
        for opening in ["href=\"", "href='"] {
            bytes = try bytes.replacingParts(from: opening + "data:", length: lengthOfLink) { link in
                guard let start = link.prefix(100).firstRange(of: ";base64,".utf8)?.upperBound,
                    let (type, data) = try picture(inBase64: link[start...])
                else { return Array(link) }
                return Array("\(opening)data:\(type);base64,".utf8) + data
            }
        }
    }

    /// Nil if it is to stay as it is.
    private func picture(inBase64 text: ArraySlice<UInt8>) throws -> (type: String, base64: [UInt8])? {
        // Inkscape breaks the lines of the data with character references.
        let lengthOfReference = { (text: ArraySlice<UInt8>) in
            text.prefix(7).prefix { $0 != UInt8(ascii: ";") }.count + 1
        }
        let base64 = Array(text).replacingParts(from: "&#", length: lengthOfReference) { _ in [] }
        let start = Self.decoded(base64.prefix(128))
        if start.has("PNG", at: 1) { return ("image/png", base64) }
        if start.starts(with: [0xFF, 0xD8]) { return ("image/jpeg", base64) }
        guard let format = ImageFormat(signature: start) else {
            if !start.contains(UInt8(ascii: "<")) { warn("an embedded picture of an unknown kind") }
            return nil
        }
        let reader = try format.reader(
            of: ImageFile(Self.decoded(base64[...]), named: file.path, warnings: file.warnings))
        return ("image/png", try Self.base64PNG(of: reader.picture(at: 0)))
    }

    private static func decoded(_ base64: ArraySlice<UInt8>) -> [UInt8] {
        var count = gsize()
        let data = g_base64_decode(String(decoding: base64, as: UTF8.self), &count)
        defer { g_free(data) }
        return Array(UnsafeBufferPointer(start: data, count: Int(count)))
    }

    private static func base64PNG(of picture: Picture) throws -> [UInt8] {
        let size = picture.size
        let shift = picture.format.bitDepth - 8
        guard let image = gdk_pixbuf_new(GDK_COLORSPACE_RGB, 1, 8, Int32(size.width), Int32(size.height)),
            let pixels = gdk_pixbuf_get_pixels(image)
        else { throw Problem.outOfMemory }
        defer { g_object_unref(UnsafeMutableRawPointer(image)) }
        gdk_pixbuf_fill(image, .max)
        for index in 0..<size.area {
            for plane in picture.planes.indices {
                pixels[4 * index + plane] = UInt8(
                    clamping: picture.sample(plane: plane, x: index % size.width, y: index / size.width) >> shift)
            }
        }
        var png: UnsafeMutablePointer<gchar>?
        var count = gsize()
        defer { g_free(png) }
        guard gdk_pixbuf_save_to_bufferv(image, &png, &count, "png", nil, nil, nil) != 0,
            let text = g_base64_encode(UnsafeRawPointer(png)?.assumingMemoryBound(to: guchar.self), count)
        else { throw Problem.outOfMemory }
        defer { g_free(text) }
        return Array(String(cString: text).utf8)
    }

    private func warnOfOmissions() {
        let tags = bytes.split(separator: UInt8(ascii: "<"))
        if tags.contains(where: Self.linksToAnotherFile) {
            file.warnings.add(file.path, "links to other files, which are left out", advice: "embed them in it")
        }
        // One that states a requirement is followed by a drawing for programs that do not meet it.
        if tags.contains(where: { $0.has("foreignObject") && !$0.holds("required") }) {
            warn("HTML in a foreignObject")
        }
        if tags.contains(where: Self.placesEachLetter) { warn("a place for each letter") }
        if hasUnknownColor { warn("newer CSS colours") }
        for (sign, what) in Self.omissions where bytes.holds(sign) {
            warn(what)
        }
    }

    private static func placesEachLetter(_ tag: ArraySlice<UInt8>) -> Bool {
        guard tag.has("text") || tag.has("tspan"), let start = tag.place(of: " x=\"") else { return false }
        let numbers = tag[start...].dropFirst(" x=\"".count).prefix { $0 != UInt8(ascii: "\"") }
        return numbers.split { $0 <= 32 || $0 == UInt8(ascii: ",") }.count > 1
    }

    private static func linksToAnotherFile(_ tag: ArraySlice<UInt8>) -> Bool {
        guard linkingElements.contains(where: { tag.has($0) }), let link = tag.place(of: "href=") else { return false }
        let target = tag[link...].dropFirst("href=\"".count)
        return !target.has("#") && !target.has("data:")
    }

    private func warn(_ what: String) {
        file.warnings.add(
            file.path, "has \(what), which only a browser shows as meant", advice: "save it as plain SVG, or as PNG")
    }
}

extension RandomAccessCollection where Element == UInt8, Index == Int {
    /// Where a text first stands in it.
    fileprivate func place(of text: String) -> Int? {
        let first = text.utf8.first
        return indices.first { self[$0] == first && self[$0...].starts(with: text.utf8) }
    }

    func holds(_ text: String) -> Bool { place(of: text) != nil }
}

extension [UInt8] {
    /// With other bytes for each part that begins with a text. `length` is given all from there on, and may decline.
    fileprivate func replacingParts(
        from opening: String, length: (ArraySlice<UInt8>) -> Int?, by replacement: (ArraySlice<UInt8>) throws -> [UInt8]
    ) rethrows -> [UInt8] {
        var result: [UInt8] = []
        var rest = self[...]
        while let start = rest.place(of: opening) {
            let count = length(rest[start...])
            let part = rest[start...].prefix(count ?? 1)
            result += rest[..<start]
            result += count == nil ? Array(part) : try replacement(part)
            rest = rest[part.endIndex...]
        }
        return result + rest
    }
}
