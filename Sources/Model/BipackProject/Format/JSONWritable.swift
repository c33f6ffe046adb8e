import BipackCore
import BipackEffects

/// A value that can be written back as a project would have it.
package protocol JSONWritable {
    var json: JSON { get }
}

extension Double: JSONWritable {
    package var json: JSON { .number(short) }
}

extension Rational {
    /// As a time that is read back exactly: a number if nine decimals spell it, and else a fraction.
    package var timeJSON: JSON {
        let billion = 1_000_000_000
        guard billion.isMultiple(of: denominator), magnitude < Rational(billion) else { return .string(description) }
        let billionths = abs(numerator) * (billion / denominator)
        let decimals = String(
            String(billion + billionths % billion).dropFirst().reversed().drop { $0 == "0" }.reversed())
        return .number(
            (numerator < 0 ? "-" : "") + "\(billionths / billion)" + (decimals.isEmpty ? "" : "." + decimals))
    }
}

extension Fade {
    /// How one is written: as its length alone, unless some of it is skipped.
    static func json(lasting length: Rational, skip: Rational) -> JSON {
        skip > 0 ? ["duration": length.timeJSON, "skip": skip.timeJSON] : length.timeJSON
    }
}

extension FrameRate: JSONWritable {
    package var json: JSON { perSecond.denominator == 1 ? JSON(perSecond.numerator) : .string("\(perSecond)") }
}

extension SIMD2<Double>: JSONWritable {
    package var json: JSON { [x.json, y.json] }
}

extension Length: JSONWritable {
    package var json: JSON { JSON(typed: description) }
}

extension LengthPair: JSONWritable {
    package var json: JSON { [x.json, y.json] }
}

extension Box: JSONWritable {
    package var json: JSON { [width?.json ?? "auto", height?.json ?? "auto"] }
}

extension Color: JSONWritable {
    package var json: JSON { .string(description) }
}

extension Argument: JSONWritable {
    package var json: JSON {
        switch self {
        case .number(let number): number.json
        case .nothing: [:]
        case .numbers(let numbers): .array(numbers.map(\.json))
        case .points(let points): .array(points.map(\.json))
        case .length(let length): length.json
        case .point(let point): point.json
        default: .string(description)
        }
    }
}
