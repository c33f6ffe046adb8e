import Bipack
import BipackCore
import BipackEngine
import BipackProject

/// One of the studio's players, which sends its frames and sound to the pages.
final class Preview: Sendable {
    /// The project has a player, and so has the file whose stretch is being marked.
    enum Monitor: String, CaseIterable {
        case project, source

        /// Of its messages.
        fileprivate func kind(_ name: String) -> String { self == .project ? name : "\(rawValue).\(name)" }
    }

    private struct State {
        var player: Player?
        var resources = JobResources()
        var box = PixelBox(width: 960, height: 540)
        var inspection = Inspection()
        /// The files of the project on show, as they were when it was opened.
        var files: [String: FileStatus?] = [:]
    }

    let pages: PageConnections
    let warnings: Warnings
    let proxies: ProxyStore
    private let monitor: Monitor
    private let sender: FrameSender
    private let root: RootFolder
    private let threads: Int?
    private let state = Locked(State())

    init(_ monitor: Monitor, pages: PageConnections, proxies: ProxyStore, root: RootFolder, threads: Int?) throws {
        self.monitor = monitor
        self.pages = pages
        self.proxies = proxies
        self.root = root
        self.threads = threads
        warnings = Warnings { pages.notify($0.description) }
        sender = try FrameSender(as: monitor.kind("frame"), to: pages, proxies: proxies)
    }

    var timeline: Timeline? { player?.info.timeline }
    var composition: Composition? { player?.composition }
    var resources: JobResources { state.withLock { $0.resources } }
    var hasChangedFiles: Bool { state.withLock { $0.files }.contains { FileStatus(of: $0.key) != $0.value } }
    private var player: Player? { state.withLock { $0.player } }

    /// A context with resources of its own, so that it scans every file afresh.
    func newContext(warnings: Warnings) -> RenderContext {
        var context = RenderContext()
        context.resources = JobResources(warnings: warnings, root: root)
        context.threads = threads
        return context
    }

    /// Starts a new player, which scans every file afresh.
    func open(_ project: Bipack.Project, keepsPlace: Bool = false) throws {
        var context = newContext(warnings: warnings)
        context.proxies = proxies
        let old = state.withLock { $0 }
        state.withLock { $0.files = $0.files.keys.statuses }
        let player = try blocking { [context] in try await Player(project, fitting: old.box, in: context) }
        player.loops = old.player?.loops ?? false
        player.inspect(old.inspection)
        player.step(by: keepsPlace ? old.player?.frameIndex ?? 0 : 0)
        state.withLock { state in
            state.player = player
            state.resources = context.resources ?? state.resources
            state.files = player.info.timeline.files.statuses
        }
        wantProxies(for: player)
        forward(player)
    }

    func close() {
        state.withLock { $0.player = nil }
        proxies.want([], for: self)
    }

    /// - Parameter willShow: Is called once the project has been found right, before any frame of it is sent.
    func show(_ project: Bipack.Project, willShow: @escaping @Sendable () -> Void) throws {
        guard let player else { throw Problem.invalid(nil, "no project is open") }
        try blocking { try await player.update(project, willShow: willShow) }
        state.withLock { $0.files.merge(player.info.timeline.files.statuses) { known, _ in known } }
        wantProxies(for: player)
    }

    /// Until the frame on show is that of the last project given to `show`.
    func waitForRedraw() { player?.waitForRedraw() }

    /// Carries out what a page asks of the player, in the order of these lines.
    func control(_ request: JSON) throws {
        try look(as: request)
        guard let player else { return }
        player.loops = try request.value("loops", .flag) ?? player.loops
        let plays = try request.value("plays", .flag)
        if plays == false {
            player.pause()
        }
        if let time = try request["frame"].map({ _ in JSON.time(ofFrames: try request.frame()) }) ?? request["time"] {
            sender.expectAnotherFrame()
            try player.seek(to: MediaTime(stringLiteral: time.string ?? time.description))
        } else if plays == false {
            sender.pause(player)
        }
        if plays == true {
            sender.expectAnotherFrame()
            player.play()
        }
        announce(player)
    }

    /// The size and the inspection outlast a player.
    private func look(as request: JSON) throws {
        if let width = try request.value("width", .whole(1...4096)) {
            let box = PixelBox(width: width, height: try request.required("height", .whole(1...4096)))
            state.withLock { $0.box = box }
            player?.resize(toFit: box)
        }
        guard let asked = request["inspection"] else { return }
        let inspection = Inspection(
            showsMattes: asked["showsMattes"]?.flag == true, uncropped: asked["uncropped"]?.string)
        state.withLock { $0.inspection = inspection }
        player?.inspect(inspection)
    }

    private func wantProxies(for player: Player) {
        let paths = Set(player.info.timeline.overview.layers.filter { $0.kind == .video }.compactMap(\.file))
        proxies.want(paths.compactMap { try? resources.media.file($0) }, for: self)
    }

    private func announce(_ player: Player) {
        // Under the lock, so that what is read last is also sent last.
        state.withLock { _ in
            pages.show(monitor.kind("transport"), ["plays": .bool(player.isPlaying), "loops": .bool(player.loops)])
        }
    }

    /// The tasks end with the player, which they do not keep alive.
    private func forward(_ player: Player) {
        Task { [frames = player.frames(), weak player] in
            for await result in frames {
                guard let player, player === self.player else { continue }
                do {
                    try sender.send(result.get(), of: player)
                } catch {
                    pages.notify(error.summary)
                }
                announce(player)
            }
        }
        Task { [sounds = player.sound()] in
            for await sound in sounds {
                pages.play(
                    ["time": JSON(sound.time), "continues": .bool(sound.continues)],
                    samples: sound.samples.withUnsafeBytes(Array.init))
            }
        }
    }
}

extension Collection<String> {
    fileprivate var statuses: [String: FileStatus?] {
        Dictionary(uniqueKeysWithValues: map { ($0, FileStatus(of: $0)) })
    }
}
