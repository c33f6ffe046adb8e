import BipackCore
import BipackMedia
import BipackPlan

/// Makes cache keys: digests of everything that decides an entry's bytes. A file counts by its content and not by its
/// path, so machines with the same files and the same program make the same keys.
final class CacheKeys {
    /// The libraries that decode, draw or encode, as their files are named.
    private static let libraries = """
        avcodec avformat avfilter avutil swscale swresample x264 x265 vpx aom SvtAv1Enc dav1d opus mp3lame \
        pango pangocairo cairo pixman harfbuzz freetype ass fribidi rsvg heif tiff OpenEXR de265 webp gif turbojpeg lcms2
        """.split(separator: " ").map { "lib" + $0 }

    private let composition: Composition
    private let cache: SegmentCache
    private var versions: [String] = []
    private var fileDigests: [String: String] = [:]
    private var appearances: [String: String] = [:]
    private var tableDigests: [ObjectIdentifier: (table: ColorTable, digest: String)] = [:]
    private var fonts: [TextBlock: [(file: String, face: Int)]] = [:]
    /// The files of the key that is being made, with their digests.
    private var used: [String: String] = [:]
    private var callsSwift = false

    init(for composition: Composition, cache: SegmentCache) throws {
        self.composition = composition
        self.cache = cache
        versions = try [digest(ofFile: "/proc/self/exe")] + Self.loadedLibraries()
    }

    /// Nil if a user's Swift code draws any of it, since nothing tells when that has changed.
    func key(ofFrames frames: Range<Int>, encoder: [String]) throws -> CacheKey? {
        let key = try key(with: encoder + [composition.environment.renderer.rawValue]) { digest in
            var last: FramePlan?
            for plan in frames.lazy.map(composition.timeline.plan) {
                try digest.add(plan == last ? nil : plan)
                last = plan
            }
        }
        return callsSwift ? nil : key
    }

    func key(ofSound frames: Range<Int>, loudness: Double?, encoder: [String]) throws -> CacheKey {
        try key(with: encoder) { digest in
            try digest.add(composition.timeline.span(of: frames))
            try digest.add(loudness)
            try digest.add(composition.timeline.mix)
        }
    }

    private func key(with settings: [String], fill: (DigestEncoder) throws -> Void) throws -> CacheKey {
        try composition.resources.cancellation.check()
        used = [:]
        callsSwift = false
        let digest = try DigestEncoder.digest(substituting: substitute) { digest in
            try digest.add(versions + settings)
            try fill(digest)
        }
        return CacheKey(digest: digest, files: used)
    }

    /// Replaces file names by digests of their content, and sets by sorted lists.
    private func substitute(_ value: any Encodable) throws -> (any Encodable)? {
        func known<Value>(as: Value.Type) -> Value? { type(of: value) == Value.self ? value as? Value : nil }
        callsSwift = callsSwift || known(as: CustomCall.self) != nil
        if case .file(let path) = known(as: SourceFrame.Source.self) {
            return SourceFrame.Source.file(try use(path) + appearance(of: path))
        }
        if case .numbered(let path, let size) = known(as: SourceFrame.Source.self) {
            let drawn = try path.fileExtension.hasPrefix("svg") ? appearance(of: path) : ""
            return SourceFrame.Source.numbered(try use(path) + drawn, size: size)
        }
        if let script = known(as: ScriptFrame.self) {
            return appearance(of: script)
        }
        if var track = known(as: MixPlan.Track.self) {
            track.file = try use(track.file)
            return track
        }
        if var shader = known(as: Shader.self) {
            shader.name = ""
            return shader
        }
        return try known(as: TextBlock.self).map(withResolvedFonts) ?? known(as: ColorTable.self).map(digest)
            ?? known(as: Set<String>.self)?.sorted()
    }

    private func withResolvedFonts(_ block: TextBlock) throws -> any Encodable {
        let found = try fonts[block.asLaidOut] ?? composition.resources.typesetter.fonts(of: block)
        fonts[block.asLaidOut] = found
        let name = { (font: TextBlock.Font) in if case .family(let name) = font { name } else { "" } }
        var resolved = block
        resolved.font = .family(try found.map { "\(try use($0.file)) \($0.face) " }.joined() + name(block.font))
        for index in block.spans.indices {
            resolved.spans[index].font = block.spans[index].font.map { .family(name($0)) }
        }
        return resolved
    }

    /// libass uses whatever fonts the machine has, so the digest is of what it draws. An edit of one line then changes
    /// only the segments that show it.
    private func appearance(of script: ScriptFrame) -> String {
        let sum = SHA256()
        sum.add(composition.resources.scripts.contents(of: script))
        return sum.finishAsText()
    }

    /// Text in an SVG uses whatever fonts the machine has, so the digest is of a rendered picture.
    private func appearance(of path: String) throws -> String {
        if let known = appearances[path] { return known }
        let file = try composition.resources.media.file(path)
        let sum = SHA256()
        if file.facts.picture?.isVector == true {
            let picture = try file.pictures(warnings: composition.resources.warnings)
                .picture(at: 0, drawnSize: PixelSize(512, 512))
            withExtendedLifetime(picture) {
                for plane in picture.planes {
                    for row in (0..<plane.size.height).map({ plane.base + $0 * plane.bytesPerRow }) {
                        sum.add(Array(UnsafeRawBufferPointer(start: row, count: plane.size.width)))
                    }
                }
            }
        }
        let digest = sum.finishAsText()
        appearances[path] = digest
        return digest
    }

    private func digest(of table: ColorTable) throws -> any Encodable {
        if let known = tableDigests[ObjectIdentifier(table)] { return known.digest }
        let digest = try DigestEncoder.digest {
            try $0.add([table.curves, table.cube])
            try $0.add(table.outputsLinearLight)
        }
        // Curves of which an animation makes new ones for every frame are not worth keeping.
        if table.cube != nil || table.curves?.size ?? 0 > ColorTable.animatedCurveSize {
            tableDigests[ObjectIdentifier(table)] = (table, digest)
        }
        return digest
    }

    /// With its extension, which can decide how a file is read.
    private func use(_ path: String) throws -> String {
        let digest = try used[path] ?? "\(digest(ofFile: path)).\(path.fileExtension)"
        used[path] = digest
        return digest
    }

    /// The cache remembers it for as long as the file's size and times stay, so that footage is read only once.
    private func digest(ofFile path: String) throws -> String {
        if let known = fileDigests[path] { return known }
        let file = try InputFile(path)
        let isSettled = file.status.isSettled
        let memo = try DigestEncoder.digest {
            try $0.add(path.realPath)
            try $0.add(file.status)
        }
        try composition.resources.files.checkUnchanged([path])
        var digest = try cache.entry(memo)?.next().map { String(decoding: $0, as: UTF8.self) } ?? ""
        if digest.isEmpty {
            let sum = SHA256()
            try sum.add(file, upTo: .max, cancellation: composition.resources.cancellation)
            digest = sum.finishAsText()
            try composition.resources.files.checkUnchanged([path])
            if isSettled {
                try cache.store([Array(digest.utf8)], as: memo)
            }
        }
        fileDigests[path] = digest
        return digest
    }

    /// The file names of the loaded libraries, which hold their versions.
    private static func loadedLibraries() throws -> [String] {
        // libavfilter is loaded on first use, and must be in the key whether or not it has been used yet.
        _ = try FilterLibrary.shared
        let maps = String(decoding: try InputFile("/proc/self/maps").read(upTo: .max), as: UTF8.self)
        let names = Set(maps.utf8.split(separator: 10).map { String(decoding: $0, as: UTF8.self).fileName })
        return names.filter { libraries.contains(String($0.prefix { $0 != "." && $0 != "-" })) }.sorted()
    }
}
