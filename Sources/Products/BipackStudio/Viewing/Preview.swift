import Bipack
import BipackCore
import BipackEngine
import BipackProject

/// The studio's player, which sends its frames and sound to the pages.
final class Preview: Sendable {
    private struct State {
        var player: Player?
        var resources = JobResources()
        var box = PixelBox(width: 960, height: 540)
        /// The files of the project on show, as they were when it was opened.
        var files: [String: FileStatus?] = [:]
    }

    let pages = PageConnections()
    let warnings: Warnings
    private let root: RootFolder
    private let threads: Int?
    private let state = Locked(State())

    init(root: RootFolder, threads: Int?) {
        self.root = root
        self.threads = threads
        warnings = Warnings { [pages] in pages.notify($0.description) }
    }

    var timeline: Timeline? { player?.info.timeline }
    var resources: JobResources { state.withLock { $0.resources } }
    var hasChangedFiles: Bool { state.withLock { $0.files }.contains { FileStatus(of: $0.key) != $0.value } }
    private var player: Player? { state.withLock { $0.player } }

    /// A context with resources of its own, so that it scans every file afresh.
    func newContext() -> RenderContext {
        var context = RenderContext()
        context.resources = JobResources(warnings: warnings, root: root)
        context.threads = threads
        return context
    }

    /// Starts a new player, which scans every file afresh.
    func open(_ project: Bipack.Project, keepsPlace: Bool = false) throws {
        let context = newContext()
        let old = state.withLock { $0 }
        state.withLock { $0.files = $0.files.keys.statuses }
        let player = try blocking { try await Player(project, fitting: old.box, in: context) }
        player.loops = old.player?.loops ?? false
        player.step(by: keepsPlace ? old.player?.frameIndex ?? 0 : 0)
        state.withLock { state in
            state.player = player
            state.resources = context.resources ?? state.resources
            state.files = player.info.timeline.files.statuses
        }
        forward(player)
    }

    func show(_ project: Bipack.Project) throws {
        guard let player else { return try open(project) }
        try blocking { try await player.update(project) }
        state.withLock { $0.files.merge(player.info.timeline.files.statuses) { known, _ in known } }
    }

    /// Carries out what a page asks of the player, in the order of these lines.
    func control(_ request: JSON) throws {
        guard let player else { return }
        if let width = try request.value("width", .whole(1...4096)) {
            let box = PixelBox(width: width, height: try request.required("height", .whole(1...4096)))
            state.withLock { $0.box = box }
            player.resize(toFit: box)
        }
        player.loops = try request.value("loops", .flag) ?? player.loops
        let plays = try request.value("plays", .flag)
        if plays == false {
            player.pause()
        }
        if let frame = try request.value("frame", .whole(0...1 << 30)) {
            try player.seek(to: MediaTime(stringLiteral: "\(frame)f"))
        }
        if plays == true {
            player.play()
        }
        announce(player)
    }

    private func announce(_ player: Player) {
        // Under the lock, so that what is read last is also sent last.
        state.withLock { _ in
            pages.show("transport", ["plays": .bool(player.isPlaying), "loops": .bool(player.loops)])
        }
    }

    /// The tasks end with the player, which they do not keep alive.
    private func forward(_ player: Player) {
        Task { [frames = player.frames(), weak player] in
            for await result in frames {
                guard let player, player === self.player else { continue }
                do {
                    let frame = try result.get()
                    let jpeg = try frame.bitmap.jpeg(quality: player.isPlaying ? 85 : 96)
                    pages.show("frame", frame.timeline.report(ofFrame: frame.index), payload: jpeg)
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
