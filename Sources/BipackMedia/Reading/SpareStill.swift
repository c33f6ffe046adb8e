import Synchronization

/// A still that was decoded when its file was looked at, kept for its first reader so that it is not decoded twice.
final class SpareStill: @unchecked Sendable {
    /// In the whole process. The later photos of a long slide show are decoded again.
    private static let mostPixels = 16_000_000
    private static let pixelsKept = Atomic(0)

    private let isTaken = Atomic(false)
    /// Only the one caller that sets `isTaken` touches it.
    private var frame: Frame?

    init(_ decoded: Frame) {
        frame = decoded
        if Self.pixelsKept.add(decoded.size.area, ordering: .relaxed).newValue > Self.mostPixels {
            _ = take()
        }
    }

    deinit { _ = take() }

    func take() -> Frame? {
        guard !isTaken.exchange(true, ordering: .acquiringAndReleasing), let taken = frame.take() else { return nil }
        Self.pixelsKept.subtract(taken.size.area, ordering: .relaxed)
        return taken
    }
}
