import BipackCore
import BipackPlan

struct Lut: Effect {
    let name = "lut"
    let mayBrighten = true
    let summary = "Grades the picture with a .cube file: 1D, 3D or both."

    var parameters: [Parameter] { [src, amount] }

    private let src = Parameter(
        "src", .file, default: nil,
        "The .cube file.")
    private let amount = Parameter(
        "amount", .number(0...1), default: .number(1),
        "From the original at 0 to the full grade at 1.")

    func resolve(_ arguments: Arguments, on resources: EffectResources) throws -> [String: Argument] {
        [src.name: .table(try within(src.name) { try resources.table(arguments.name(src)) })]
    }

    func steps(_ arguments: Arguments) -> [Step] {
        arguments.number(amount) > 0 ? [.table(arguments.table(src), amount: arguments.number(amount))] : []
    }
}
