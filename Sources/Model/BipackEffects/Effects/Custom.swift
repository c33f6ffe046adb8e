import BipackCore
import BipackPlan

/// A user's own Swift code. It is not in the catalogue, since nothing can be drawn or offered for it without that code.
package struct Custom: Effect {
    package let name = "custom"
    package let summary = "Swift code that the program which renders the project has registered."
    package let parameters: [Parameter] = []
    package let changesWithTime = true

    private let use: CustomReference

    package init(_ use: CustomReference) {
        self.use = use
    }

    package func steps(_ arguments: Arguments) -> [Step] {
        let call = CustomCall(
            name: use.name, parameters: use.parameters, size: arguments.size, time: arguments.time,
            progress: arguments.progress)
        return [.custom(call)]
    }
}
