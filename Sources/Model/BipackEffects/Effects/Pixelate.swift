import BipackCore
import BipackPlan

struct Pixelate: Effect {
    let name = "pixelate"
    let summary = "Turns the picture into squares of their mean colour, from the top left."

    var parameters: [Parameter] { [size] }

    private let size = Parameter(
        "size", .length, default: .length(.pixels(16)),
        "The side of a square.")

    func steps(_ arguments: Arguments) -> [Step] {
        arguments.length(size) > 0 ? [.pixelate(arguments.length(size))] : []
    }
}
