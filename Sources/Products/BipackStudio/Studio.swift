import Bipack
import BipackCore
import BipackEngine
import BipackProject

/// The editor's server. It holds the project and its history, so a page can come and go without losing anything.
package final class Studio: Sendable {
    private static let pollInterval = Duration.milliseconds(200)
    /// A broken project may be mended by a change to a file that it names, so it is tried again after this many polls.
    private static let pollsBetweenRetries = 10
    private static let proxyBytes = 4_000_000_000

    let access = AccessGuard()
    let folder: Folder
    let preview: Preview
    /// Plays the file whose stretch is being marked.
    let sourcePreview: Preview
    let thumbnailer: Thumbnailer
    let picker: LayerPicker
    let copyForecast: CopyForecast
    let exporter: Exporter
    let closing = Cancellation()
    private let server: HTTPServer
    private let editor: Locked<Editor>
    /// The last report, and its number.
    private let published = Locked<(report: JSON, serial: Int)>((.null, 0))

    /// - Parameters:
    ///   - path: A project, a media file or a folder. Nil is the current folder.
    ///   - root: What it may read and write in; otherwise that folder.
    package init(opening path: String?, root: String?, port: Int, threads: Int?) throws {
        let isFolder = path.map { FileStatus(of: $0)?.isFolder == true } ?? true
        let base = path.map { isFolder ? $0.asFolder : $0.folder } ?? ""
        folder = Folder(path: base, root: try RootFolder(root ?? (base.isEmpty ? "." : base)))
        _ = try folder.file(".")
        let pages = PageConnections()
        let proxies = try ProxyStore(
            in: base + Folder.hidden, limit: Self.proxyBytes, root: folder.root, report: pages.tell)
        preview = try Preview(.project, pages: pages, proxies: proxies, root: folder.root, threads: threads)
        sourcePreview = try Preview(.source, pages: pages, proxies: proxies, root: folder.root, threads: threads)
        thumbnailer = Thumbnailer(preview)
        picker = LayerPicker(preview)
        copyForecast = CopyForecast(preview)
        exporter = Exporter(into: folder, preview: preview)
        editor = Locked(try Editor(opening: isFolder ? nil : path?.fileName, in: folder, on: preview))
        server = try HTTPServer(port: port)
    }

    /// With the token, so it is a secret.
    package var address: String { "http://127.0.0.1:\(server.port)/\(access.token)/" }
    /// Why the project cannot be shown.
    package var loadError: String? { editor.withLock { $0.loadError } }

    package func start() throws {
        try editing { _ in }
        try Worker.detach { self.watchFiles() }
        try server.serve { try self.receive($0) }
    }

    /// Removes what unfinished exports, uploads and proxies have written.
    package func close() {
        exporter.cancel()
        closing.cancel()
        preview.proxies.close()
    }

    func reading<Result>(_ body: (Editor) throws -> Result) rethrows -> Result { try editor.withLock { try body($0) } }

    /// Changes the editor, tells the pages, and returns what they were told. The pages draw the timeline while the
    /// frame is decoded. It returns only after that, so that the steps of a drag come no quicker than their frames.
    @discardableResult
    func editing(_ change: (inout Editor) throws -> Void) throws -> JSON {
        let report = try editor.withLock { editor in
            try change(&editor)
            return publish(editor.report)
        }
        preview.waitForRedraw()
        return report
    }

    private func publish(_ editorReport: JSON) -> JSON {
        var report = editorReport.merging(preview.timeline?.report ?? [:])
        report["uniforms"] = Control.uniforms(of: preview.timeline?.shaders ?? [], in: folder)
        return published.withLock { published in
            let isNew = report != published.report
            published = (report, published.serial + (isNew ? 1 : 0))
            report["serial"] = JSON(published.serial)
            if isNew {
                preview.pages.show("project", report)
            }
            return report
        }
    }

    /// It polls, since a network folder or a container's mount sends no file events.
    private func watchFiles() {
        var seen: FileStatus?
        for poll in 0... {
            sleepThread(for: Self.pollInterval)
            let (status, isBroken) = reading { ($0.file.status, $0.loadError != nil) }
            if status != seen || (isBroken && poll.isMultiple(of: Self.pollsBetweenRetries)) {
                seen = status
                _ = try? editing { $0.followFile() }
            }
            guard preview.hasChangedFiles else { continue }
            do {
                try editing { try $0.reopenFiles() }
            } catch {
                preview.pages.notify(error.summary)
            }
        }
    }
}

extension Editor {
    fileprivate var report: JSON {
        [
            "name": .string(file.name), "revision": JSON(revision), "filesRevision": JSON(filesRevision),
            "document": history.current.value,
            "canUndo": .bool(history.canUndo), "canRedo": .bool(history.canRedo), "hasEdits": .bool(hasEdits),
            "hasFile": .bool(file.status != nil), "hasConflict": .bool(hasConflict),
            "trouble": loadError.map(JSON.string) ?? .null,
            "mainTrack": MainTrack(of: history.current.value).map { JSON($0.place) } ?? .null,
            "canvasFits": .object(
                CanvasFit.ofLayers(in: history.current.value).map {
                    JSON.Member($0.layer.description, .string($0.fit.rawValue))
                }),
        ]
    }
}

extension PageConnections {
    @Sendable fileprivate func tell(_ event: ProxyStore.Event) {
        switch event {
        case .making(let file, let fraction, let waiting):
            let percent = JSON(Int(100 * fraction))
            show("proxies", ["making": ["name": .string(file.fileName), "percent": percent, "waiting": JSON(waiting)]])
        case .idle:
            show("proxies", ["making": .null])
        case .failed(let file, let error):
            notify("\(file.fileName) has no proxy, and may be slow to scrub: \(error.summary)")
        }
    }
}
