import BipackCore
import BipackPlan

/// A user's GLSL, as an effect or as a transition.
struct UserShader: Effect, Transition {
    let name = "shader"
    let mayBrighten = true
    let role: Shader.Role
    let changesWithTime = true

    var summary: String {
        role == .effect
            ? "Runs your own GLSL, which defines vec4 effect(vec2 uv)."
            : "Runs a GLSL file in the gl-transitions convention."
    }

    var parameters: [Parameter] { [src, uniforms] }

    private let src = Parameter(
        "src", .file, default: nil,
        "The .glsl file.")
    private let uniforms = Parameter(
        "uniforms", .uniforms, default: .nothing,
        "Values for the shader's own uniforms, by name: a number, a list, true or false, a colour, or a picture's file."
    )

    init(_ role: Shader.Role) { self.role = role }

    func resolve(_ arguments: Arguments, on resources: EffectResources) throws -> [String: Argument] {
        let shader = try within(src.name) { try resources.shader(arguments.name(src), role) }
        let given = arguments.members(of: uniforms)
        let names = shader.uniforms.map(\.name)
        if let stray = given.keys.sorted().first(where: { !names.contains($0) }) {
            let advice = names.isEmpty ? "it declares none that can be set" : stray.advice(choosingFrom: names)
            throw Problem.invalid(uniforms.path(of: stray), "is not a uniform of \(shader.name)", advice: advice)
        }
        var resolved: [String: Argument] = [src.name: .shader(shader)]
        for uniform in shader.uniforms {
            let path = uniforms.path(of: uniform.name)
            if uniform.kind == .picture, case .file(let file) = given[uniform.name] {
                resolved[path] = .picture(try within(path) { try resources.picture(file) })
            } else if uniform.kind == .picture || given[uniform.name].map(uniform.numbers) == .some(nil) {
                throw Problem.invalid(path, "must be \(uniform.allowed)")
            }
        }
        return resolved
    }

    func steps(_ arguments: Arguments) -> [Step] { [step(arguments, progress: arguments.progress, next: nil)] }

    func layers(from old: LayerPlan, to new: LayerPlan, progress: Double, _ arguments: Arguments) -> [LayerPlan] {
        var layer = old
        layer.steps.append(step(arguments, progress: progress, next: GroupPlan(canvas: new.size, layers: [new])))
        return [layer]
    }

    private func step(_ arguments: Arguments, progress: Double, next: GroupPlan?) -> Step {
        let shader = arguments.shader(src)
        let given = arguments.members(of: uniforms)
        let values = shader.uniforms.map { declared in
            var uniform = declared
            uniform.value = given[uniform.name].flatMap(uniform.numbers) ?? uniform.value
            if case .picture(let frame) = given[uniform.name] { uniform.picture = frame }
            return uniform
        }
        return .shader(ShaderCall(shader, uniforms: values, time: arguments.time, progress: progress, next: next))
    }
}

extension Shader.Uniform {
    private var takesColor: Bool { kind == .float && count >= 3 }

    fileprivate var allowed: String {
        guard kind != .picture else { return "the name of a picture's file" }
        guard count > 1 else { return kind == .bool ? "true or false" : "a number" }
        return "a list of \(count) numbers" + (takesColor ? ", or a colour" : "")
    }

    /// Nil for a value of another type. One number stands for all.
    fileprivate func numbers(of argument: Argument) -> SIMD4<Double>? {
        switch argument {
        case .number(let number): SIMD4(repeating: number)
        case .numbers(let numbers) where numbers.count == count: SIMD4((numbers + [0, 0]).prefix(4))
        case .color(let color) where takesColor: SIMD4(color.rgb, color.alpha)
        default: nil
        }
    }
}
