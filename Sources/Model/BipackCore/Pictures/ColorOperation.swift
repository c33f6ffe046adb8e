/// One change of a pixel's straight colour. A renderer does a list of them in one pass.
package enum ColorOperation: Hashable, Sendable {
    /// See `ColorSpace.Transfer.light(of:)`.
    case toLight(ColorSpace.Transfer)
    case fromLight(ColorSpace.Transfer)
    /// For linear light.
    case primaries(from: ColorSpace.Primaries, to: ColorSpace.Primaries)
    /// The colour becomes `matrix` × colour + `offset`, clamped to the limits.
    case matrix(ColorMatrix, offset: Components, limits: ClosedRange<Double>)
    /// The result is SDR from 0 to 1.
    case table(ColorTable, amount: Double)
    /// The same for SDR values that go beyond that. A colour above white is scaled down to white for the table, and up
    /// again. Below 0, the table's slope is continued.
    case extendedTable(ColorTable, amount: Double)
    /// A table's own entries, neither encoded nor clamped.
    case lookUp(ColorTable)

    /// Wider than any SDR value that HDR gives.
    package static let extendedLimits = -64.0...64.0

    package static func gain(_ factor: Double, limits: ClosedRange<Double> = extendedLimits) -> ColorOperation {
        .matrix(ColorMatrix(scaling: Components(repeating: factor)), offset: .zero, limits: limits)
    }

    fileprivate var inverse: ColorOperation? {
        switch self {
        case .toLight(let transfer): .fromLight(transfer)
        case .fromLight(let transfer): .toLight(transfer)
        case .primaries(let from, let to): .primaries(from: to, to: from)
        case .matrix, .table, .extendedTable, .lookUp: nil
        }
    }
}

extension [ColorOperation] {
    /// These and then others, without the pairs that undo each other where the two meet.
    package func followed(by later: [ColorOperation]) -> [ColorOperation] {
        let undone = zip(reversed(), later).prefix { $0.inverse == $1 }.count
        return dropLast(undone) + later.dropFirst(undone)
    }
}
