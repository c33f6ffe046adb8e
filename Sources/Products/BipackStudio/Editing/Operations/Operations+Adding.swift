import BipackCore
import BipackEngine
import BipackProject

/// The operations that add layers. With `isOnMainTrack` they go into that, at a `place` or at its end. Otherwise they lie on
/// top, from a `frame` on.
extension Operations {
    static let slideSeconds = 5
    private static let stickerSeconds = 3
    /// Of the canvas, for a picture that is larger.
    private static let stickerShare = 0.4
    /// A photograph that gives the project its shape does so within this many pixels.
    private static let largestCanvasOfAStill = 1920.0 * 1080

    /// `from` and `to` mark a stretch of the file, if only that is wanted.
    mutating func addFile(_ request: JSON) throws {
        let name = try request.required("file", .fileName)
        guard folder.kind(of: name) != .subtitles else { return try addCaptions(from: name) }
        let path = try folder.file(name)
        let picture = try resources.facts(of: path).picture
        var layer = try Document.layer(showing: path, resources: resources)
        layer["src"] = JSON.string(name).escapingVariables
        let isOnMainTrack = request["isOnMainTrack"]?.flag == true
        if let picture, picture.kind != .video, !isOnMainTrack {
            layer = try sticker(layer, ofSize: picture.size, from: request.frame())
        } else if let picture, picture.kind == .still {
            layer = layer.setting("duration", JSON(Self.slideSeconds)).setting("fit", "contain")
            shapeEmptyProject(like: picture.size)
        } else {
            try cut(&layer, as: request, frames: picture?.frames)
        }
        try add([layer], as: request)
    }

    /// `layers` are as a project has them. With `getsDuration`, one that has no length gets a few seconds.
    mutating func addLayers(_ request: JSON) throws {
        var layers = try request.list("layers")
        for index in layers.indices where request["getsDuration"]?.flag == true {
            let frame = try request["frame"].map { _ in try request.frame() } ?? timeline.frameCount
            layers[index]["duration"] = layers[index]["duration"] ?? briefDuration(from: frame)
        }
        try add(layers, as: request)
    }

    private mutating func add(_ layers: [JSON], as request: JSON) throws {
        guard request["isOnMainTrack"]?.flag == true else {
            let start = JSON.time(ofFrames: try request.frame())
            selection = try apply(.insert(layers, into: .places([]), place: nil, start: start))
            return
        }
        let place = try request.value("place", .whole(0...Limits.layers))
        selection = try apply(.insert(layers, into: mainSequence().locator, place: place, start: JSON(0)))
    }

    /// The marks are frames of the source monitor, which plays a video at its own rate and sound at the usual one.
    private func cut(_ layer: inout JSON, as request: JSON, frames: FrameTimes?) throws {
        let rate = frames?.rate ?? Project.usualRate
        for (mark, key) in [("from", "sourceStart"), ("to", "sourceEnd")] where request[mark] != nil {
            let time = rate.instant(ofFrame: try request.frame(mark))
            layer[key] = time == 0 ? nil : time.timeJSON
        }
    }

    private func sticker(_ plain: JSON, ofSize size: PixelSize, from frame: Int) -> JSON {
        var layer = plain.setting("type", "image").setting("duration", briefDuration(from: frame))
        let shares = size.size / timeline.canvas
        let side = Length.share(Self.stickerShare).json
        if shares.max() > Self.stickerShare { layer["size"] = shares.x > shares.y ? [side, "auto"] : ["auto", side] }
        return layer
    }

    /// It ends with the project, unless that would leave it under half a second.
    private func briefDuration(from frame: Int) -> JSON {
        let left = timeline.duration - timeline.rate.instant(ofFrame: frame)
        let usual = Rational(Self.stickerSeconds)
        return (timeline.hasDuration && left >= Rational(1, 2) ? min(left, usual) : usual).timeJSON
    }

    private mutating func shapeEmptyProject(like size: PixelSize) {
        guard project["width"] == nil,
            !timeline.overview.layers.contains(where: { $0.kind == .video || $0.kind == .image })
        else { return }
        let factor = min(1, (Self.largestCanvasOfAStill / Double(size.area)).squareRoot())
        let sides = pointwiseMax(.one, (size.size * factor / 2).rounded(.toNearestOrEven)) * 2
        update { $0.insert(["width": JSON(sides.x), "height": JSON(sides.y)], before: "layers") }
    }

    private mutating func addCaptions(from name: String) throws {
        var layer: JSON = ["type": "subtitles", "src": .string(name)]
        layer["follow"] = spokenFile(ofCaptions: name).map(JSON.string)
        selection = try apply(.insert([layer.escapingVariables], into: .places([]), place: nil, start: JSON(0)))
    }

    /// The file that captions belong to: the one whose name theirs begins with, or else the only video that plays.
    private func spokenFile(ofCaptions name: String) -> String? {
        let clips = timeline.overview.layers.filter { $0.fileLength != nil }
        let files = { (clips: [TimelineOverview.Entry]) in Set(clips.compactMap(\.file).map(folder.name)) }
        let named = files(clips).filter { name.fileName.lowercased().hasPrefix($0.stem.lowercased() + ".") }
        let videos = files(clips.filter { $0.kind == .video })
        return named.min() ?? (videos.count == 1 ? videos.first : nil)
    }
}
