import Bipack
import BipackCore
import BipackEffects
import BipackEngine
import BipackProject

/// What the page can ask. A route that a release has goes on working.
extension Studio {
    private static let bodyLimit = 1 << 20
    private static let pageTypes = [
        "html": "text/html; charset=utf-8", "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8",
        "svg": "image/svg+xml",
    ]

    func receive(_ request: Request) throws -> RequestReceiver {
        let route = try access.admit(request)
        let isUpload = request.method == "PUT" && route == "api/upload"
        try AccessGuard.check(lengthOf: request, limit: isUpload ? Upload.limit : Self.bodyLimit)
        if isUpload {
            let upload = try Upload(named: request.query("name") ?? "", into: folder, cancellation: closing)
            return RequestReceiver(take: upload.take) { .json(try upload.finish()) }
        }
        guard request.method != "GET" else { return RequestReceiver { try self.get(route) } }
        guard request.method == "POST" else { throw HTTPError(status: 405, reason: "That method has no use here.") }
        var body: [UInt8] = []
        return RequestReceiver {
            body += $0
        } answer: {
            try self.post(route, JSON(parsing: String(decoding: body, as: UTF8.self)))
        }
    }

    private func get(_ route: String) throws -> Response {
        switch route {
        case "api/stream":
            let connection = preview.pages.join { [preview, sourcePreview] in
                for player in [preview, sourcePreview] {
                    try? player.control(["plays": .bool(false)])
                }
            }
            return Response(type: "application/octet-stream", body: .stream(connection.next))
        case "api/effects": return .json(.array(effectCatalogue.map { $0.json }))
        case "api/catalogue": return .json(StudioCatalogue.json)
        case "api/transcripts": return .json(preview.timeline?.transcripts ?? [])
        case "api/copying": return .json(try forecastCopying())
        case "api/files": return .json(folder.listing(withVersions: false))
        case "api/library": return .json(folder.listing(withVersions: true))
        case "api/download": return try exporter.download()
        default:
            let name = route.isEmpty ? "index.html" : route
            guard let text = pageFiles[name], let type = Self.pageTypes[name.fileExtension] else {
                throw HTTPError.notFound
            }
            return Response(type: type, body: .bytes(Array(text.utf8)))
        }
    }

    private func post(_ route: String, _ body: JSON) throws -> Response {
        switch route {
        case "api/player":
            let monitor = try body.value("monitor", ValueFormat<Preview.Monitor>.cases)
            try (monitor == .source ? sourcePreview : preview).control(body)
        case "api/source": return .json(try openSource(body))
        case "api/export":
            let (project, choice, revision, name) = try reading {
                (try $0.currentProject, try exportChoice(body, of: $0), $0.revision, $0.file.name)
            }
            try exporter.start(project, revision: revision, named: name.stem, as: choice)
        case "api/cancel": exporter.cancel()
        case "api/probe": return .json(MediaInfo(try preview.resources.facts(of: file(in: body))).report)
        case "api/pick":
            let coordinate = { try body.required($0, .number(-Limits.length...Limits.length)) }
            return .json(try picker.layers(under: Point(coordinate("x"), coordinate("y")), inFrame: body.frame()))
        case "api/copy": return .json(.array(try reading { try $0.copies(of: body.layers) }))
        case "api/waveform":
            return Response(
                type: "application/octet-stream", body: .bytes(try thumbnailer.waveform(of: file(in: body))))
        case "api/thumbnail", "api/trial", "api/sample": return .jpeg(try picture(route, body))
        default: return .json(try edit(route, body))
        }
        return .json([:])
    }

    private func picture(_ route: String, _ body: JSON) throws -> [UInt8] {
        switch route {
        case "api/thumbnail":
            let seconds = { (key: String) in try body.value(key, .number(0...Limits.time.double)) ?? 0 }
            return try thumbnailer.thumbnail(
                of: file(in: body), at: seconds("time"), slack: seconds("slack"), fitting: box(in: body))
        case "api/sample":
            let type = try body.required("transition", .choice(transitionCatalogue.map(\.name)))
            return try thumbnailer.sample(ofTransition: type, fitting: box(in: body))
        default:
            let project = try reading { try $0.trial(body) }
            return try thumbnailer.picture(
                of: project, isolated: body["isolated"]?.string, frame: body.frame(), fitting: box(in: body))
        }
    }

    /// The answer is the report. After operations it also has the `selection`, if that is to change.
    private func edit(_ route: String, _ body: JSON) throws -> JSON {
        var selection: [JSONPath]?
        let report = try editing { editor in
            switch route {
            case "api/open", "api/new":
                let name = try route == "api/new" ? nil : body.required("file", .fileName)
                editor = try Editor(
                    opening: name, in: folder, on: preview, revision: editor.revision, isNew: name == nil)
            case "api/edit": selection = try editor.edit(as: body)
            case "api/undo": try editor.go(to: editor.history.undone)
            case "api/redo": try editor.go(to: editor.history.redone)
            case "api/save": try editor.save(overwrites: body["overwrites"]?.flag == true)
            case "api/revert": try editor.revert()
            default: throw HTTPError.notFound
            }
        }
        return report.setting("selection", selection.map { .array($0.map(\.json)) })
    }

    /// Without a `file` it closes the source monitor.
    private func openSource(_ body: JSON) throws -> JSON {
        guard body["file"] != nil else {
            sourcePreview.close()
            return [:]
        }
        let layer = try Document.layer(showing: file(in: body), resources: preview.resources)
        try sourcePreview.open(Bipack.Project(Document(["layers": [layer]])))
        return sourcePreview.timeline?.report ?? [:]
    }

    private func forecastCopying() throws -> JSON {
        let (project, choice, revision) = try reading {
            (
                try $0.currentProject, try exportChoice(["purpose": .string(ExportPreset.source.rawValue)], of: $0),
                $0.revision
            )
        }
        return try copyForecast.report(on: project, as: choice).setting("revision", JSON(revision))
    }

    private func exportChoice(_ body: JSON, of editor: Editor) throws -> ExportChoice {
        try ExportChoice(
            body, for: editor.history.current.value, timeline: editor.timeline, resources: preview.resources)
    }

    private func file(in body: JSON) throws -> String { try folder.file(body.required("file", .fileName)) }

    private func box(in body: JSON) throws -> PixelSize {
        PixelSize(try body.required("width", .whole(1...4096)), try body.required("height", .whole(1...4096)))
    }
}
