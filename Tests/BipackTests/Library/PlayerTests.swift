import Bipack
import BipackEngine
import Foundation
import Testing

/// These wait for what must come, and never for a length of time.
@Suite(.timeLimit(.minutes(10))) struct PlayerTests {
    /// Holds up the first frame until it is let go.
    private struct Gate: EffectRenderer {
        let opened = DispatchSemaphore(value: 0)
        let calls = AsyncStream<Double>.makeStream()

        func apply(to picture: Bitmap, _ input: CustomInput) -> Bitmap {
            calls.continuation.yield(input.time)
            if input.time == 0 { opened.wait() }
            return picture
        }
    }

    private let space: Workspace
    private var project: Project

    init() throws {
        space = try Workspace()
        try space.numbered("a.mp4", frames: 20)
        project = Project { Video("a.mp4").id("clip") }
        project.folder = space.folder
    }

    private func frame(_ index: Int, of player: Player, where test: (Bitmap) -> Bool = { _ in true }) async throws
        -> Bitmap
    {
        for await frame in player.frames() {
            if try frame.get().index == index, test(try frame.get().bitmap) { return try frame.get().bitmap }
        }
        throw CancellationError()
    }

    @Test func seeksAndStepsAreExact() async throws {
        let player = try await Player(project)
        #expect(try await frame(0, of: player).number == 0)
        try player.seek(to: 0.43)
        #expect(try await frame(12, of: player).number == 12)
        player.step(by: -1)
        #expect(try await frame(11, of: player).number == 11)
        player.seek(toFraction: 1)
        #expect(try await frame(19, of: player).number == 19)
        player.resize(toFit: PixelBox(width: 32, height: 99))
        #expect(try await frame(19, of: player) { $0.width == 32 }.height == 24)
        #expect(throws: BipackError.self) { try player.seek(to: "soon") }
    }

    @Test mutating func onlyTheLatestOfABurstOfSeeksIsDrawn() async throws {
        let gate = Gate()
        var context = RenderContext()
        context.register(gate, as: "gate")
        project["clip"] = project["clip"]?.effect(CustomEffect("gate"))
        let player = try await Player(project, in: context)
        var calls = gate.calls.stream.makeAsyncIterator()
        #expect(await calls.next() == 0)
        for index in 1...15 {
            try player.seek(to: .frames(index))
        }
        gate.opened.signal()
        #expect(await calls.next() == 0.5)
        #expect(try await frame(15, of: player).number == 15)
    }

    @Test mutating func aPausedEditRedrawsWithoutDecoding() async throws {
        let player = try await Player(project)
        try player.seek(to: "5f")
        _ = try await frame(5, of: player)
        project["clip"] = project["clip"]?.opacity(0)
        try await player.update(project)
        #expect(try await frame(5, of: player).number == 0)

        try space.write("a.mp4", "")
        project["clip"] = project["clip"]?.opacity(1).flip(.horizontal)
        try await player.update(project)
        #expect(try await frame(5, of: player).number == 0b1010_0000)
        await #expect(throws: BipackError.self) { try await player.update(project.frameRate(0)) }
        #expect(player.info.frameRate == 30)
    }

    @Test(arguments: [nil, "dissolve"])
    func whatACutLeadsToIsDecodedAheadOfIt(transition: String?) throws {
        try space.numbered("b.mp4", frames: 20)
        try space.ffmpeg("-f lavfi -i color=white:s=64x48 -frames:v 1 c.png")
        let joint = transition.map { #", "transition": {"type": "\#($0)", "duration": "2f"}"# } ?? ""
        let clips = [
            #"{"type": "video", "src": "\#(space.folder)/a.mp4", "duration": "6f"}"#,
            #"{"type": "video", "src": "\#(space.folder)/b.mp4", "sourceStart": "12f", "duration": "6f"\#(joint)}"#,
            #"{"type": "image", "src": "\#(space.folder)/c.png", "duration": "6f"\#(joint)}"#,
        ]
        let document = try Document(
            parsing: #"{"layers": [{"type": "sequence", "layers": [\#(clips.joined(separator: ","))]}]}"#)
        let environment = RenderEnvironment(resources: JobResources(), code: CustomCode(), threads: 2)
        let composition = try document.prepare(in: environment)
        let frames = Array(0..<composition.timeline.frameCount)
        let wanted = try frames.map {
            try PreviewRenderer(environment).picture($0, of: composition).sample(plane: 0, x: 4, y: 4)
        }

        let renderer = PreviewRenderer(environment)
        _ = try renderer.picture(0, of: composition)
        renderer.prepare(frames, of: composition, revision: 0, waits: true)
        // From here on, neither file could be opened.
        for name in ["b.mp4", "c.png"] {
            try FileManager.default.removeItem(atPath: "\(space.folder)/\(name)")
        }
        for frame in frames.dropFirst() {
            let picture = try renderer.picture(frame, of: composition, next: min(frame + 1, frames.count - 1))
            renderer.prepare(Array(frames[frame...]), of: composition, revision: 0, waits: false)
            #expect(picture.sample(plane: 0, x: 4, y: 4) == wanted[frame])
        }
    }

    @Test mutating func itLoopsWithItsSoundAndThenPlaysToTheEnd() async throws {
        try space.sound("ramp.wav", "t", seconds: 1, options: "-c:a pcm_f32le")
        project.insert(Audio("ramp.wav"))
        let player = try await Player(project)
        let sound = player.sound()
        player.loops = true
        player.play()
        var blocks: [Player.Sound] = []
        for await block in sound.prefix(30) {
            blocks.append(block)
        }
        // A busy machine leaves some out, and must then say so.
        let steps = zip(blocks, blocks.dropFirst()).filter { $1.continues }.map {
            Int((($1.time - $0.time) * 30).rounded())
        }
        #expect(!blocks[0].continues && Set(steps).isSubset(of: [1, -19]))
        #expect(blocks.allSatisfy { $0.samples.count == 3200 && abs(Double($0.samples[0]) - $0.time) < 1e-4 })

        player.loops = false
        #expect(try await frame(19, of: player) { _ in !player.isPlaying }.number == 19)
    }

    @Test mutating func anEditShowsWhileItPlays() async throws {
        let player = try await Player(project)
        player.loops = true
        player.play()
        project.insert(Solid("red"))
        try await player.update(project)
        for await frame in player.frames()
        where try frame.get().bitmap[4, 4] == Bitmap.Pixel(red: 255, green: 0, blue: 0) {
            break
        }
        #expect(player.isPlaying)
    }

    @Test func theStreamsEndWithThePlayer() async throws {
        let frames = try await Player(project).frames()
        #expect(await frames.reduce(0) { count, _ in count + 1 } <= 1)
    }

    @Test func aCancelledReaderEndsOnlyItsOwnStream() async throws {
        let player = try await Player(project)
        let reader = Task { [frames = player.frames()] in for await _ in frames {} }
        reader.cancel()
        await reader.value
        player.step(by: 3)
        #expect(try await frame(3, of: player).number == 3)
    }

    private func composition(seconds: Int) throws -> Composition {
        let document = try Document(parsing: #"{"fps": 10, "duration": \#(seconds), "layers": []}"#)
        return try document.prepare(in: RenderEnvironment(resources: JobResources(), code: CustomCode(), threads: 1))
    }

    @Test func aLateClockDropsFramesAndNeverDrifts() throws {
        var state = PlaybackState(try composition(seconds: 5), box: nil)
        let start = ContinuousClock.now
        state.seek(to: 10)
        state.play()
        state.startClock(at: start)
        #expect(state.tick(after: 10, at: start) == 11)
        #expect(state.tick(after: 11, at: start + .milliseconds(1250)) == 23)
        #expect(state.presentationTime(ofTick: 30) == start + .seconds(2))
        #expect(state.tick(after: 23, at: start + .seconds(60)) == 49)
        state.markShown(49)
        #expect(state.clock == nil && state.frame == 49)
    }

    @Test func aPausedPlayerLooksAheadToTheNextClips() throws {
        let clips = (0..<4).map { #"{"type": "video", "src": "a.mp4", "start": "\#(5 * $0)f", "duration": "5f"}"# }
        let parsed = try Document(parsing: #"{"fps": 10, "layers": [\#(clips.joined(separator: ","))]}"#)
        let document = Document(parsed.json, folder: space.folder)
        let environment = RenderEnvironment(resources: JobResources(), code: CustomCode(), threads: 1)
        var state = PlaybackState(try document.prepare(in: environment), box: nil)
        state.seek(to: 3)
        #expect(state.frames(ofNextClips: 2) == [3, 5, 6, 10, 11])
        state.seek(to: 15)
        #expect(state.frames(ofNextClips: 2) == [15])
    }

    @Test func aNewLengthDoesNotStopTheClock() throws {
        var state = PlaybackState(try composition(seconds: 5), box: nil)
        let start = ContinuousClock.now
        state.loops = true
        state.play()
        state.startClock(at: start)
        state.markShown(57)
        state.show(try composition(seconds: 1))
        #expect(state.presentationTime(ofTick: 60) == start + .seconds(6))
        #expect([58, 59, 60, 61].map(state.frame(of:)) == [8, 9, 0, 1])
    }
}
