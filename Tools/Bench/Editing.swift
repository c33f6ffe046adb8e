import Bipack
import BipackCore
import Dispatch
import Glibc

/// The library's edits on a long project, and what preparing their results costs.
func timeEditing(on runner: Runner) throws {
    let project = try longProject(on: runner)
    let watch = try OpenWatch(folder: "clips")
    let prepared = try waiting { try await project.prepare() }
    printHeader("1,000 clips", "milliseconds", "to prepare it again", "files opened")
    printRow("the first preparing", "", "", "\(watch.takeCount())")
    for (name, edit) in edits {
        var edited = project
        let editing = try medianMilliseconds { edited = try project.applying(edit, media: prepared.info.media) }
        let preparing = try medianMilliseconds { [edited] in _ = try waiting { try await prepared.preparing(edited) } }
        printRow(name, editing.hundredths, preparing.whole, "\(watch.takeCount())")
    }
    let unprepared = try project.applying(edits[0].value, media: prepared.info.media)
    let second = try medianMilliseconds {
        _ = try unprepared.applying(.split([0, 9], at: 10.5), media: prepared.info.media)
    }
    printRow("a second split, before preparing again", second.whole, "", "\(watch.takeCount())")
}

/// Each clip lasts 1.1 s, and the one in the middle plays from 550 s on.
private let edits: KeyValuePairs<String, ProjectEdit> = [
    "split": .split([0, 500], at: 550.5), "trim": .trimEnd(of: [0, 500], to: 550.5),
    "ripple trim": .trimEnd(of: [0, 500], to: 550.5, ripple: true), "roll": .roll(cutInto: [0, 500], by: 0.2),
    "slip": .slip([0, 500], by: 0.2), "reorder": .move([0, 500], at: 3), "delete": .delete([0, 500]),
    "ripple delete": .delete([0, 500], ripple: true), "remove a range": .remove(from: 400.5, to: 402.5),
    "duplicate": .duplicate([0, 500]), "group": .group([[0, 500], [0, 501]]),
    "set a transition": .setTransition(Dissolve(), into: [0, 500]),
]

/// A sequence from ten files, under a look, with looped music that fades and a title that counts from the end.
private func longProject(on runner: Runner) throws -> Project {
    mkdir("clips", 0o777)
    for (name, source) in (0..<10).map({ ("\($0).mp4", "scene.mp4") }) + [
        ("look.cube", "look.cube"), ("music.m4a", "../music.m4a"),
    ] {
        try runner.save(runner.contents(of: source), as: "clips/" + name)
    }
    return Project {
        LayerSequence {
            for number in 0..<1000 {
                Video("clips/\(number % 10).mp4").source(from: 1.1, to: 2.2)
            }
        }
        Adjustment().effect(Lut(src: "clips/look.cube"))
        Title("The end").start("end-3")
        Audio("clips/music.m4a").loop().fadeOut(2)
    }
}

private func medianMilliseconds(_ work: () throws -> Void) rethrows -> Double {
    let times = try (0..<21).map { _ in try ContinuousClock().measure(work) / .milliseconds(1) }
    return times.sorted()[times.count / 2]
}

private func waiting<Value: Sendable>(_ work: @escaping @Sendable () async throws -> Value) throws -> Value {
    let outcome = Locked<Result<Value, any Error>>(.failure(CancellationError()))
    let done = DispatchSemaphore(value: 0)
    Task {
        do {
            let value = try await work()
            outcome.withLock { $0 = .success(value) }
        } catch {
            outcome.withLock { $0 = .failure(error) }
        }
        done.signal()
    }
    done.wait()
    return try outcome.withLock { $0 }.get()
}

/// Has the kernel report each time that a file in a folder is opened.
private final class OpenWatch {
    private let descriptor = inotify_init1(Int32(IN_NONBLOCK))

    init(folder: String) throws {
        guard inotify_add_watch(descriptor, folder, UInt32(IN_OPEN)) >= 0 else {
            throw Problem.failed(folder, "cannot be watched: \(lastSystemError)")
        }
    }

    deinit { close(descriptor) }

    /// How many different files have been opened since the last call.
    func takeCount() -> Int {
        var bytes = [UInt8](repeating: 0, count: 1 << 20)
        let length = read(descriptor, &bytes, bytes.count)
        var rest = bytes.prefix(max(0, length))
        var names = Set<[UInt8]>()
        while !rest.isEmpty {
            let nameLength = Int(rest.withUnsafeBytes { $0.loadUnaligned(as: inotify_event.self) }.len)
            rest = rest.dropFirst(MemoryLayout<inotify_event>.size)
            names.insert(Array(rest.prefix(nameLength)))
            rest = rest.dropFirst(nameLength)
        }
        return names.count
    }
}
