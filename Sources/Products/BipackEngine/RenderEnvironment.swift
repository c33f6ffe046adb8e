import BipackCore
import BipackPlan

/// Everything that an export or a player needs beside its project.
package struct RenderEnvironment: Sendable {
    package let resources: JobResources
    let code: CustomCode
    let threads: Int
    let renderer: Renderer.Kind
    /// With one, a video that has a proxy is read from that. Only a moving preview has one.
    package var proxies: ProxyStore?

    package init(resources: JobResources, code: CustomCode, threads: Int, renderer: Renderer.Kind = .cpu) {
        self.resources = resources
        self.code = code
        self.threads = threads
        self.renderer = renderer
    }
}

/// Users' own effects and overlays, by name.
package struct CustomCode: Sendable {
    /// Wraps an error of the user's code, so that it reaches the caller unchanged.
    package struct Failure: Error {
        package let error: any Error
    }

    package var effects: [String: @Sendable (Picture, CustomCall) throws -> Picture] = [:]
    package var overlays: [String: @Sendable (PixelSize, CustomCall) throws -> Picture] = [:]

    package init() {}

    func check(_ uses: [CustomReference]) throws {
        var problems = Problems()
        for use in uses {
            let kind = use.isOverlay ? "overlay" : "effect"
            let known = use.isOverlay ? Array(overlays.keys) : Array(effects.keys)
            guard !known.contains(use.name) else { continue }
            let advice = use.name.nearest(in: known).map { "did you mean \"\($0)\"?" }
            problems.add(
                .invalid(
                    use.path + ".name", "no custom \(kind) is registered as \"\(use.name)\"",
                    advice: advice ?? "a Swift program registers its code with a RenderContext"))
        }
        try problems.throwIfAny()
    }

    func overlay(_ call: CustomCall, size: PixelSize) throws -> Picture {
        try run(call) { try overlays[call.name]?(size, call) }
    }

    func effect(on picture: Picture, _ call: CustomCall) throws -> Picture {
        try run(call) { try effects[call.name]?(picture, call) }
    }

    private func run(_ call: CustomCall, _ code: () throws -> Picture?) throws -> Picture {
        guard let picture = try Result(catching: code).mapError(Failure.init).get() else {
            preconditionFailure("\(call.name) was not checked")
        }
        return picture
    }
}
