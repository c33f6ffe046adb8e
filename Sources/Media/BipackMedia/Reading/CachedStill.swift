import BipackCore

/// A still picture that the scan decoded, kept for its first reader so that it is not decoded twice.
final class CachedStill: Sendable {
    /// The most pixels kept in the whole process. The later photos of a long slide show are decoded again.
    private static let mostPixels = 16_000_000
    private static let pixelsKept = Locked(0)

    private let frame = Locked<Frame?>(nil)

    init(_ decoded: Frame) {
        frame.withLock { $0 = decoded }
        if Self.count(decoded.size.area) > Self.mostPixels {
            _ = take()
        }
    }

    deinit { _ = take() }

    func take() -> Frame? {
        let taken = frame.withLock { $0.take() }
        _ = Self.count(-(taken?.size.area ?? 0))
        return taken
    }

    private static func count(_ pixels: Int) -> Int {
        pixelsKept.withLock { kept in
            kept += pixels
            return kept
        }
    }
}
