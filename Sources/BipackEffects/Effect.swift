import BipackCore
import BipackPlan

/// A kind of effect: a table of parameters, and the primitives that it turns into. It knows no renderer.
package protocol Effect: Sendable {
    /// Its `type` in a project.
    var name: String { get }
    var summary: String { get }
    var parameters: [Parameter] { get }

    /// Settles every `auto`, once for the layer. A problem's subject is the parameter at fault.
    func steps(_ arguments: Arguments, on subject: EffectSubject) throws -> [Step]
}

/// What an effect may learn of the picture that it is applied to.
package struct EffectSubject {
    /// Decodes frames, so it is called only when something is left to `auto`.
    package let colorSurveys: () throws -> [ColorSurvey]

    package init(colorSurveys: @escaping () throws -> [ColorSurvey]) {
        self.colorSurveys = colorSurveys
    }
}

/// Every effect. A new one is a file and a line here.
package let effectCatalogue: [any Effect] = [
    ChromaKey()
]
