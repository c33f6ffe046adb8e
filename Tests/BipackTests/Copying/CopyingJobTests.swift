import Bipack
import BipackCore
import Foundation
import Testing

/// Copying with the cache, shards, batches, progress and failures.
struct CopyingJobTests {
    private let work: Workspace

    /// A greeting touches the first of twelve GOPs, and a fixed title the last.
    init() throws {
        work = try Workspace()
        try work.camera("a.mp4", frames: 120)
        try work.write(
            "p.json",
            """
            {"variables": {"name": "friend"}, "layers": [
              {"type": "video", "src": "a.mp4"},
              {"type": "text", "text": "{{name}}", "position": "bottom", "duration": "5f"},
              {"type": "text", "text": "end", "position": "bottom", "start": "115f"}]}
            """)
    }

    private var copying: ExportSettings {
        var settings = ExportSettings()
        settings.copiesUntouched = true
        return settings
    }

    private func expectNothingLost() throws {
        #expect(work.files == ["a.mp4", "out.mp4", "p.json"])
        #expect(try work.read("out.mp4") == Data("precious".utf8))
    }

    @Test func aSegmentIsCopiedCachedOrEncoded() throws {
        let export = {
            try work.report("render p.json --copy --cache cache --set name=\($0 as String) -o out.mp4").frames
        }
        #expect(try export("Ada") == .init(copied: 100, encoded: 20))
        #expect(try export("Bo") == .init(copied: 100, cached: 10, encoded: 10))
        #expect(try export("Ada") == .init(copied: 100, cached: 20))
        #expect(try work.numbers("out.mp4") == Array(0..<120))
        try work.expectPlays("out.mp4", seekingTo: [5, 50, 115])
        #expect(try work.report("render p.json --cache cache --set name=Ada -o out.mp4").frames == .init(encoded: 120))
    }

    @Test func shardsShareOnlyWhatIsEncoded() throws {
        for shard in 0..<2 {
            #expect(
                try work.report("render p.json --copy --cache cache --shard \(shard)/2 -o out.mp4").frames
                    == .init(encoded: 10))
        }
        #expect(
            try work.report("render p.json --copy --cache cache -o out.mp4").frames == .init(copied: 100, cached: 20))
        #expect(try work.report("farm a.mp4 --copy -o out.mp4").frames == .init(copied: 120), "it needs no cluster")
    }

    @Test func aBatchEncodesOnlyItsGreetings() throws {
        try work.write("rows.csv", "name\nAda\nBo\nCy\n")
        let batch = "batch p.json rows.csv --copy --cache cache --threads 1 -o {{name}}.mp4"
        #expect(try work.report(batch).frames == .init(copied: 300, cached: 20, encoded: 40))
        try work.run("bipack \(batch) --report 'reports/{{row}}.json'")
        #expect(
            try JSONDecoder().decode(Report.self, from: work.read("reports/3.json")).frames
                == .init(copied: 100, cached: 20))
        #expect(
            try work.shell("bipack \(batch) --shard 0/2 --report r.json").errors.contains("put {{row}} in the name"))
    }

    @Test func progressFollowsTheWorkAndNotTheFrames() async throws {
        let seen = Locked<[ExportProgress]>([])
        let report = try await Project(contentsOf: URL(filePath: work.folder + "p.json"))
            .exportWithReport(to: URL(filePath: work.folder + "out.mp4"), settings: copying) { progress in
                seen.withLock { $0.append(progress) }
            }
        let progress = seen.withLock { $0 }
        #expect(report.copiedFrames == 100 && report.cachedFrames == 0 && report.encodedFrames == 20)
        #expect(report.sound == nil && report.reason == nil && report.warnings.isEmpty)
        #expect(progress.map(\.framesDone) == Array(1...120) && progress.last?.fraction == 1)
        #expect(zip(progress, progress.dropFirst()).allSatisfy { $0.fraction < $1.fraction })
        #expect(progress[9].fraction > 0.4 && progress[109].fraction < 0.6)
    }

    @Test func cancellingLeavesTheOldOutput() async throws {
        try work.write("out.mp4", "precious")
        let project = try Project(contentsOf: URL(filePath: work.folder + "p.json"))
        let (halfway, reach) = AsyncStream<Void>.makeStream()
        let cancelled = DispatchSemaphore(value: 0)
        let export = Task { [output = work.folder + "out.mp4", copying] in
            _ = try await project.export(to: URL(filePath: output), settings: copying) { progress in
                guard progress.framesDone == 50 else { return }
                reach.finish()
                cancelled.wait()
            }
        }
        for await _ in halfway {}
        export.cancel()
        cancelled.signal()
        await #expect(throws: CancellationError.self) { try await export.value }
        try expectNothingLost()
    }

    @Test func aFullDiskIsAnErrorWhileCopying() throws {
        try work.write("out.mp4", "precious")
        let outcome = try work.shell("ulimit -f 20; bipack trim a.mp4 -o out.mp4 --report r.json")
        #expect(outcome.status == 1 && outcome.errorLines == ["bipack: out.mp4: cannot be written: file too large"])
        try expectNothingLost()
    }
}
