import BipackCore
import BipackProject

/// Shows on standard error how far an export is.
struct Progress {
    enum Style: String, CaseIterable {
        case auto, json, none
    }

    private static let interval = Duration.milliseconds(200)

    private let style: Style
    private let began = ContinuousClock.now
    private var lastShown: ContinuousClock.Instant?

    init(style: Style) {
        self.style = style == .auto && !Terminal.errorIsTerminal ? .none : style
    }

    mutating func show(done: Int, of total: Int) {
        let now = ContinuousClock.now
        guard style == .json || (style == .auto && total > 1) else { return }
        guard done == total || lastShown.map({ now - $0 >= Self.interval }) ?? true else { return }
        lastShown = now
        let elapsed = max(1e-6, (now - began) / .seconds(1))
        if style == .json {
            Terminal.message(Self.record(done: done, total: total, elapsed: elapsed).description)
        } else {
            Terminal.showStatus(Self.bar(done: done, total: total, elapsed: elapsed, width: Terminal.width))
        }
    }

    static func record(done: Int, total: Int, elapsed: Double) -> JSON {
        let speed = Double(done) / elapsed
        return [
            "frame": JSON(done), "frames": JSON(total), "fraction": .number((Double(done) / Double(total)).short),
            "fps": .number(speed.short), "elapsed": .number(elapsed.short),
            "remaining": .number((Double(total - done) / speed).short),
        ]
    }

    /// Never as wide as the terminal, where it would wrap and could not be replaced.
    static func bar(done: Int, total: Int, elapsed: Double, width: Int) -> String {
        let speed = Double(done) / elapsed
        let left = Int((Double(total - done) / speed).rounded(.up))
        let clock = "\(left / 60):\(left % 60 < 10 ? "0" : "")\(left % 60)"
        let figures = "\(100 * done / total)%  \(done)/\(total) frames  \(Int(speed.rounded())) fps  \(clock) left"
        let length = min(30, width - 50)
        guard length >= 10 else { return String(figures.prefix(width - 1)) }
        let filled = length * done / total
        let bar = String(repeating: "█", count: filled) + String(repeating: "░", count: length - filled)
        return String("\(bar) \(figures)".prefix(width - 1))
    }
}
