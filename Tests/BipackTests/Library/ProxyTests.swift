import Bipack
import BipackCore
import BipackEngine
import BipackMedia
import Foundation
import Testing

@Suite(.timeLimit(.minutes(10))) struct ProxyTests {
    private final class User {}

    private let space: Workspace
    private let user = User()

    init() throws {
        space = try Workspace()
        try space.numbered("small.mp4", frames: 12)
        for name in ["a", "b"] {
            try space.ffmpeg(
                "-i small.mp4 -vf scale=2560:1440:flags=neighbor -preset ultrafast -metadata title=\(name) \(name).mp4")
        }
    }

    private var kept: [String] { space.files.filter { $0.hasPrefix("proxies/") } }

    /// Waits until the store has done all that it will for some files.
    private func store(for names: [String], limit: Int = .max) async throws -> (
        ProxyStore, made: Set<String>, failed: [String]
    ) {
        let events = AsyncStream<ProxyStore.Event>.makeStream()
        let store = try ProxyStore(in: space.folder, limit: limit, root: nil) { events.continuation.yield($0) }
        store.want(try names.map { try space.open($0) }, for: user)
        var made = Set<String>()
        var failed: [String] = []
        for await event in events.stream {
            switch event {
            case .making(let file, _, _): made.insert(file.fileName)
            case .failed(let file, _): failed.append(file.fileName)
            case .idle: events.continuation.finish()
            }
        }
        store.close()
        return (store, made, failed)
    }

    @Test func aPlayerReadsTheSameFramesFromAProxy() async throws {
        let (proxies, made, _) = try await store(for: ["a.mp4", "small.mp4"])
        #expect(made == ["a.mp4"])
        #expect(try space.facts(kept[0], "width,height") == ["1280", "720"])
        var context = RenderContext()
        context.proxies = proxies
        let player = try await Player(
            Project { Video(space.folder + "a.mp4") }, fitting: PixelBox(width: 64, height: 64), in: context)
        // With the source gone, a frame can only come from the proxy.
        _ = await player.frames().first { _ in true }
        try space.write("a.mp4", "")
        for index in [11, 3, 10] {
            try player.seek(to: "\(index)f")
            let frame = await player.frames().first { (try? $0.get().index) ?? index == index }
            #expect(try frame?.get().bitmap.number == index)
        }
    }

    @Test func aProxyIsKeptUntilItsSourceChangesOrItIsDamaged() async throws {
        _ = try await store(for: ["a.mp4"])
        #expect(try await store(for: ["a.mp4"]).made == [])
        try space.write(kept[0], "damaged")
        #expect(try await store(for: ["a.mp4"]).made == ["a.mp4"])
        try space.write("a.mp4", space.read("b.mp4"))
        #expect(try await store(for: ["a.mp4"]).made == ["a.mp4"])
    }

    @Test func aProxyThatNobodyNeedsIsNotFinished() async throws {
        let events = AsyncStream<ProxyStore.Event>.makeStream()
        let dropped = Monitor(false)
        let store = try ProxyStore(in: space.folder, limit: .max, root: nil) { event in
            events.continuation.yield(event)
            _ = dropped.wait { $0 }
        }
        store.want([try space.open("a.mp4")], for: user)
        for await event in events.stream {
            if case .failed(_, let error) = event { Issue.record(error) }
            if case .idle = event { events.continuation.finish() }
            store.want([], for: user)
            dropped.update { $0 = true }
        }
        store.close()
        #expect(kept == [])
    }

    @Test func theFolderStaysWithinItsBound() async throws {
        _ = try await store(for: ["a.mp4"])
        let first = kept
        let limit = try space.read(first[0]).count * 3 / 2
        let both = try await store(for: ["a.mp4", "b.mp4"], limit: limit)
        #expect(both.failed == ["b.mp4"] && kept == first)
        let other = try await store(for: ["b.mp4"], limit: limit)
        #expect(other.failed == [] && kept.count == 1 && kept != first)
    }
}
