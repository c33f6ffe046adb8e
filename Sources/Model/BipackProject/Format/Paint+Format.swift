import BipackCore
import BipackPlan

extension ValueFormat<AnimatedPaint.Stop> {
    private static let color = ValueFormat<Color>.color.animated
    private static let plain = color.map { AnimatedPaint.Stop(color: $0) }

    private static let place = ValueFormat<Double>(
        #"a number from 0 to 1, or a percentage ("25%")"#,
        schema: .anyOf(.number(in: 0...1), .text(matching: JSON.decimalPattern + "%"))
    ) { json in
        (json.percentage.map { JSON($0.double) } ?? json).number(in: 0...1)
    }

    private static let placed = ValueFormat(
        "a stop", keys: [Key("at", place.animated, \.place), Key("color", color, \.color).required],
        start: AnimatedPaint.Stop())

    fileprivate static let stop = plain.or(placed, givenAnyOf: ["at", "color"])
}

extension ValueFormat<AnimatedPaint> {
    private static let gradient = ValueFormat<AnimatedPaint.AnimatedGradient>(
        "a gradient",
        keys: [
            Key("gradient", .cases, \.kind).required,
            Key(
                "stops", ValueFormat<AnimatedPaint.Stop>.stop.list(of: "stops", count: 2...Limits.gradientStops),
                \.stops
            ).required,
            Key("angle", ValueFormat<Double>.angle.animated, \.angle),
            Key("center", ValueFormat<LengthPair>.point.animated, \.center),
        ], start: AnimatedPaint.AnimatedGradient()
    ).checked { gradient, _ in gradient.stops.count < 2 ? nil : AnimatedPaint.gradient(gradient) }

    static let paint = ValueFormat<Color>.color.animated.map(AnimatedPaint.color).or(
        gradient, givenAnyOf: ["gradient", "stops"])
}
