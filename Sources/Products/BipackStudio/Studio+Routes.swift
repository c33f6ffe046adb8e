import Bipack
import BipackCore
import BipackEffects
import BipackProject

/// What the page can ask. These routes are between the program and its own page, and change with them.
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
            let connection = preview.pages.join { [preview] in try? preview.control(["plays": .bool(false)]) }
            return Response(type: "application/octet-stream", body: .stream(connection.next))
        case "api/effects": return .json(.array(effectCatalogue.map { $0.json }))
        case "api/keys": return .json(BipackProject.Project.keyDescriptions)
        case "api/files": return .json(folder.listing)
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
        case "api/player": try preview.control(body)
        case "api/export":
            let (project, name) = try reading { (try $0.project($0.history.current.value), $0.file.name) }
            try exporter.start(project, named: name.stem, as: body)
        case "api/cancel": exporter.cancel()
        case "api/probe": return .json(MediaInfo(try preview.resources.facts(of: file(in: body))).report)
        case "api/waveform":
            return Response(
                type: "application/octet-stream", body: .bytes(try thumbnailer.waveform(of: file(in: body))))
        case "api/thumbnail":
            let seconds = { (key: String) in try body.value(key, .number(0...Limits.time.double)) ?? 0 }
            return .jpeg(
                try thumbnailer.thumbnail(
                    of: file(in: body), at: seconds("time"), slack: seconds("slack"), fitting: box(in: body)))
        case "api/trial":
            let project = try reading { try $0.project($0.history.current.value.applying(Change.list(in: body))) }
            let frame = try body.required("frame", .whole(0...1 << 30))
            return .jpeg(try thumbnailer.picture(of: project, frame: frame, fitting: box(in: body)))
        default: return .json(try editing { try edit(&$0, route, body) })
        }
        return .json([:])
    }

    private func edit(_ editor: inout Editor, _ route: String, _ body: JSON) throws {
        switch route {
        case "api/open":
            let name = try body.required("file", .fileName)
            editor = try Editor(opening: name, in: folder, on: preview, revision: editor.revision)
        case "api/edit":
            guard try body.required("revision", .whole(0...1 << 50)) == editor.revision else {
                throw HTTPError(status: 409, reason: "The project changed meanwhile, so that edit was not made.")
            }
            let gesture = body["gesture"]?.string
            guard let operation = body["operation"] else {
                return try editor.edit(Change.list(in: body), gesture: gesture)
            }
            try editor.edit(Edit(request: operation), gesture: gesture)
        case "api/undo": try editor.go(to: editor.history.undone)
        case "api/redo": try editor.go(to: editor.history.redone)
        case "api/save": try editor.save(overwrites: body["overwrites"]?.flag == true)
        case "api/revert": try editor.revert()
        default: throw HTTPError.notFound
        }
    }

    private func file(in body: JSON) throws -> String { try folder.file(body.required("file", .fileName)) }

    private func box(in body: JSON) throws -> PixelSize {
        PixelSize(try body.required("width", .whole(1...4096)), try body.required("height", .whole(1...4096)))
    }
}
