import BipackCore
import BipackProject

/// Shows on standard error how far an export is.
struct Progress {
    enum Style: String, CaseIterable {
        case auto, json, none
    }

    private static let interval = Duration.milliseconds(200)

    private let style: Style
    /// What is counted: frames, rows or shards.
    private let unit: String
    private let began = ContinuousClock.now
    private var lastShown: ContinuousClock.Instant?
    /// Where an export stood at its first frame. The time until then went into opening files, and says nothing of the rest.
    private var start: (fraction: Double, elapsed: Double)?

    init(style: Style, unit: String = "frame") {
        self.style = style == .auto && !Terminal.errorIsTerminal ? .none : style
        self.unit = unit
    }

    /// - Parameters:
    ///   - done: With the parts of those that are under way.
    ///   - fraction: The share of the work that is done, if they do not all cost the same.
    mutating func show(done: Double, of total: Int, fraction: Double? = nil, failed: Int? = nil) {
        let now = ContinuousClock.now
        guard style == .json || (style == .auto && (total > 1 || unit != "frame")) else { return }
        let fraction = fraction ?? done / Double(total)
        let elapsed = max(1e-6, (now - began) / .seconds(1))
        if unit == "frame", start == nil {
            start = (fraction, elapsed)
            lastShown = now
        }
        guard done >= Double(total) || lastShown.map({ now - $0 >= Self.interval }) ?? true else { return }
        lastShown = now
        let state = State(
            done: done, total: total, fraction: fraction, unit: unit, elapsed: elapsed, start: start ?? (0, 0))
        if style == .json {
            var record = state.record
            record["failed"] = failed.map(JSON.init)
            Terminal.message(record.description)
        } else {
            let failures = failed.map { $0 > 0 ? "  \($0) failed" : "" } ?? ""
            Terminal.showStatus(state.bar(width: max(2, Terminal.width - failures.count)) + failures)
        }
    }
}

extension Progress {
    struct State {
        let done: Double
        let total: Int
        let fraction: Double
        var unit = "frame"
        let elapsed: Double
        /// The time remaining follows from the pace since then.
        var start = (fraction: 0.0, elapsed: 0.0)

        private var speed: Double? { unit == "frame" ? done / elapsed : nil }
        private var remaining: Double? {
            guard fraction < 1 else { return 0 }
            guard fraction > start.fraction else { return nil }
            return min(1e9, (1 - fraction) * (elapsed - start.elapsed) / (fraction - start.fraction))
        }

        var record: JSON {
            var record: JSON = [unit: JSON(Int(done)), unit + "s": JSON(total), "fraction": fraction.json]
            record["fps"] = speed?.json
            record["elapsed"] = elapsed.json
            record["remaining"] = remaining?.json ?? .null
            return record
        }

        /// Never as wide as the terminal, where it would wrap and could not be replaced.
        func bar(width: Int) -> String {
            let left = remaining.map { Int($0.rounded(.up)) }.map {
                "\($0 / 60):\($0 % 60 < 10 ? "0" : "")\($0 % 60) left"
            }
            let parts = [
                "\(Int(100 * fraction + 1e-9))%", "\(Int(done))/\(total) \(unit)s",
                speed.map { "\(Int($0.rounded())) fps" }, left ?? "waiting",
            ]
            let figures = parts.compactMap { $0 }.joined(separator: "  ")
            let length = min(30, width - 50)
            guard length >= 10 else { return String(figures.prefix(width - 1)) }
            let filled = Int(Double(length) * min(1, fraction))
            let bar = String(repeating: "█", count: filled) + String(repeating: "░", count: length - filled)
            return String("\(bar) \(figures)".prefix(width - 1))
        }
    }
}
