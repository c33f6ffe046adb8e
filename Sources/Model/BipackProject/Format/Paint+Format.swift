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
        "a stop",
        keys: [
            Key("at", place.animated, \.place)
                .about("Its place from 0 to 1, which is otherwise evenly between its neighbours."),
            Key("color", color, \.color)
                .about("The colour there.").required,
        ],
        start: AnimatedPaint.Stop())

    fileprivate static let stop = plain.or(placed, givenAnyOf: ["at", "color"])
        .holding(placed.traits.type.shortened(to: color.traits.type))
}

extension ValueFormat<AnimatedPaint> {
    private static let gradient = ValueFormat<AnimatedPaint.AnimatedGradient>(
        "a gradient",
        keys: [
            Key("gradient", .cases, \.kind)
                .about("The form of a gradient.").required,
            Key(
                "stops", ValueFormat<AnimatedPaint.Stop>.stop.list(of: "stops", count: 2...Limits.gradientStops),
                \.stops
            )
            .about("The colours of a gradient, in order.").required,
            Key("angle", ValueFormat<Double>.angle.animated, \.angle)
                .about("Of a linear gradient: 180 runs from the top down, and 90 from left to right."),
            Key("center", ValueFormat<LengthPair>.point.animated, \.center)
                .about("The middle of a gradient, as a point of the picture."),
        ], start: AnimatedPaint.AnimatedGradient()
    ).checked { gradient, _ in gradient.stops.count < 2 ? nil : AnimatedPaint.gradient(gradient) }

    static let paint = ValueFormat<Color>.color.animated.map(AnimatedPaint.color).or(
        gradient, givenAnyOf: ["gradient", "stops"]
    ).holding(gradient.traits.type)
}
