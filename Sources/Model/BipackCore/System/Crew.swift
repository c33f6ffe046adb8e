import Synchronization

/// A fixed number of threads, the caller's among them, that share out the pieces of one job.
package final class Crew {
    private final class Progress: Sendable {
        let nextPiece = Atomic(0)
        let finishedPieces = Monitor(0)
    }

    private let helpers: [Worker]
    /// How many members stand aside, because their cores are known to have other work.
    package var resting = 0

    package init(size: Int) {
        helpers = (1..<max(1, size)).map { _ in Worker() }
    }

    package var size: Int { helpers.count + 1 }

    /// Calls `body` once for each piece, and returns when all are done. No two calls at one time have the same member.
    package func share(_ pieces: Int, _ body: @escaping (_ piece: Int, _ member: Int) -> Void) {
        let progress = Progress()
        let takePart = { (member: Int) in
            var finished = 0
            while case let piece = progress.nextPiece.add(1, ordering: .relaxed).oldValue, piece < pieces {
                body(piece, member)
                finished += 1
            }
            progress.finishedPieces.update { $0 += finished }
        }
        for (index, helper) in helpers.dropLast(resting).prefix(max(0, pieces - 1)).enumerated() {
            _ = helper.submit { takePart(index + 1) }
        }
        takePart(0)
        // Waiting for the pieces, not for the helpers: one that never got a core has nothing to finish.
        progress.finishedPieces.update(when: { $0 == pieces }, { _ in })
    }
}
