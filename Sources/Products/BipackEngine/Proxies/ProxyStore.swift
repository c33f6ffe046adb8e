import BipackCore
import BipackMedia

/// Makes the proxies of the heavy videos that are in use, one at a time and at a low priority, and keeps them in a folder
/// with a bound.
package final class ProxyStore: Sendable {
    package enum Event: Sendable {
        /// With the share of this file that is done, and how many more are waiting.
        case making(file: String, fraction: Double, waiting: Int)
        case idle
        case failed(file: String, any Error)
    }

    private struct Source {
        let file: MediaFile
        let status: FileStatus?
        /// Nil if it needs no proxy, or none could be made.
        var key: String?
        var proxy: Proxy?
    }

    private struct State {
        var sources: [String: Source] = [:]
        /// The paths that each user needs, in order.
        var wanted: [ObjectIdentifier: [String]] = [:]
        var running: (path: String, cancellation: Cancellation)?
        var isClosed = false

        var needed: [Source] { Set(wanted.values.joined()).sorted().compactMap { sources[$0] } }
        var missing: [Source] { needed.filter { $0.key != nil && $0.proxy == nil } }

        /// Of the proxy that is being made, if nobody needs it any more.
        var needlessWork: Cancellation? {
            running.flatMap { isClosed || !wanted.values.joined().contains($0.path) ? $0.cancellation : nil }
        }
    }

    package static let folderName = "proxies/"

    private let folder: CacheFolder
    private let limit: Int
    private let root: RootFolder?
    private let report: @Sendable (Event) -> Void
    private let state = Monitor(State())

    /// - Parameter limit: In bytes.
    package init(in parent: String, limit: Int, root: RootFolder?, report: @escaping @Sendable (Event) -> Void) throws {
        folder = CacheFolder(path: parent.asFolder + Self.folderName, type: "mp4")
        self.limit = limit
        self.root = root
        self.report = report
        try Worker.detach { self.work() }
    }

    /// Says which files a user shows now, in place of those that it showed before. A proxy that nobody needs is not
    /// finished.
    package func want(_ files: [MediaFile], for user: AnyObject) {
        let needless = state.update { state in
            for file in files where state.sources[file.path].map({ $0.status != FileStatus(of: file.path) }) ?? true {
                let key = Proxy.isWorthMaking(of: file) ? Proxy.key(of: file.path) : nil
                state.sources[file.path] = Source(file: file, status: FileStatus(of: file.path), key: key)
            }
            state.wanted[ObjectIdentifier(user)] = files.map(\.path)
            return state.needlessWork
        }
        needless?.cancel()
    }

    package func hasProxy(of path: String) -> Bool { proxy(of: path) != nil }

    /// Stops, and removes what is half made.
    package func close() {
        let needless = state.update { state in
            state.isClosed = true
            return state.needlessWork
        }
        needless?.cancel()
    }

    func proxy(of path: String) -> Proxy? { state.wait { _ in true }.sources[path]?.proxy }

    private func work() {
        lowerThreadPriority()
        while case let now = state.wait(until: { $0.isClosed || !$0.missing.isEmpty }), !now.isClosed {
            let missing = now.missing
            finish(missing[0], with: Result { try openOrMake(missing[0], waiting: missing.count - 1) })
            if state.update({ $0.missing.isEmpty }) { report(.idle) }
        }
    }

    private func finish(_ source: Source, with result: Result<Proxy, any Error>) {
        let path = source.file.path
        let wasCancelled = state.update { state in
            let wasCancelled = state.running?.cancellation.isCancelled == true
            state.running = nil
            guard !wasCancelled, state.sources[path]?.key == source.key else { return wasCancelled }
            state.sources[path]?.proxy = try? result.get()
            if case .failure = result { state.sources[path]?.key = nil }
            return false
        }
        if case .failure(let error) = result, !wasCancelled { report(.failed(file: path, error)) }
    }

    private func openOrMake(_ source: Source, waiting: Int) throws -> Proxy {
        let path = folder.path(of: source.key ?? "")
        try root?.admit(path)
        if let kept = open(path, of: source) { return kept }
        let resources = JobResources(root: root)
        let needless = state.update { state in
            state.running = (source.file.path, resources.cancellation)
            return state.needlessWork
        }
        needless?.cancel()
        let environment = RenderEnvironment(resources: resources, code: CustomCode(), threads: usableCores)
        report(.making(file: source.file.path, fraction: 0, waiting: waiting))
        try Proxy.write(of: source.file, to: path, in: environment) { [report, name = source.file.path] fraction in
            report(.making(file: name, fraction: fraction, waiting: waiting))
        }
        trim()
        guard let made = open(path, of: source) else {
            throw Problem.failed(nil, "the proxies in use fill their \(limit / 1_000_000) MB")
        }
        return made
    }

    /// Nil if it is not there, or is damaged.
    private func open(_ path: String, of source: Source) -> Proxy? {
        guard let frames = source.file.facts.picture?.frames, let file = try? MediaFile(path, warnings: Warnings())
        else { return nil }
        // Marks it as used, so that trimming removes others first.
        try? InputFile(path).touch()
        return Proxy(file, of: frames)
    }

    private func trim() {
        state.update { state in
            folder.trim(to: limit, sparing: Set(state.needed.compactMap(\.key)))
            for (path, source) in state.sources where source.proxy.map({ FileStatus(of: $0.file.path) == nil }) == true
            {
                state.sources[path]?.proxy = nil
            }
        }
    }
}
