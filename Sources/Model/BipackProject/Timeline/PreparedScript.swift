import BipackCore
import BipackPlan

/// An ASS or SSA file over the project's time.
struct PreparedScript: Sendable {
    /// From one start or end of an event to the next: how many show, and how many of those are animated.
    private typealias Stretch = (milliseconds: Int, showing: Int, animated: Int)

    let canvas: Size
    private let script: SubtitleScript
    private let file: String
    private let shift: Rational
    private let plays: SpanIndex<Play>
    private var stretches: [Stretch] = []

    /// - Parameters:
    ///   - shift: The script's time at time 0 of what is played.
    ///   - plays: They turn the project's time into that of what is played.
    init(_ script: SubtitleScript, in file: String, canvas: Size, shift: Rational, plays: [Play]) {
        self.script = script
        self.file = file
        self.canvas = canvas
        self.shift = shift
        self.plays = SpanIndex(plays, span: \.span)
        let changes = script.events.flatMap { event -> [Stretch] in
            let animated = event.isAnimated ? 1 : 0
            return [(event.milliseconds.lowerBound, 1, animated), (event.milliseconds.upperBound, -1, -animated)]
        }
        for change in changes.sorted(by: <) {
            let last = stretches.last ?? (0, 0, 0)
            stretches.append((change.milliseconds, last.showing + change.showing, last.animated + change.animated))
        }
    }

    /// Nil while it shows nothing. While nothing moves, every instant gives the same frame, which is then drawn once.
    func picture(at time: Rational, drawn: PixelSize) -> SourcePicture? {
        guard let played = plays.elements(in: time..<time + Rational(1, 1_000_000)).last?.sourceTime(at: time) else {
            return nil
        }
        let now = ((played + shift) * 1000).rounded
        guard let stretch = stretches.prefix(stretches.countOfLeading { $0.milliseconds <= now }).last,
            stretch.showing > 0
        else { return nil }
        let isStill = stretch.animated == 0
        let frame = ScriptFrame(
            file: file, milliseconds: isStill ? stretch.milliseconds : now, canvas: PixelSize(covering: canvas),
            pixels: drawn)
        guard let area = script.area(frame) else { return nil }
        let inner = SourcePlan(
            .frame(SourceFrame(.script(frame), isStill: isStill, hasAlpha: true)), resolution: area.size)
        let extent = Transform(scale: canvas / drawn.size).bounds(of: area.rect)
        return SourcePicture(inner, covering: extent, around: canvas, resolution: drawn)
    }
}
