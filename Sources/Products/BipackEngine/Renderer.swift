import BipackCPU
import BipackCore
import BipackGL
import BipackPlan

/// Draws frames with the renderer that was chosen, and runs the users' code that they call for.
package final class Renderer {
    package enum Kind: String, CaseIterable, Sendable {
        case cpu, gl
    }

    private let code: CustomCode
    private let output: FrameFormat
    private let makesSizeEven: Bool
    /// Nil if GL draws.
    private let cpu: CPURenderer?
    /// Made when it is first needed, since the CPU renderer wants it only for shaders.
    private var gl: GLRenderer?
    /// The first failure of a user's code in this frame.
    private var failure: (any Error)?

    init(_ workplace: Workplace, output: FrameFormat, makesSizeEven: Bool = false) {
        code = workplace.code
        self.output = output
        self.makesSizeEven = makesSizeEven || output == .ycbcr420
        cpu =
            workplace.renderer == .cpu
            ? CPURenderer(output: output, makesSizeEven: makesSizeEven, threads: workplace.threads) : nil
    }

    /// Whether a frame is still being drawn when `start` returns, so that the next is worth starting first.
    var drawsInBackground: Bool { cpu == nil }

    /// Returns how to wait for the frame.
    func start(_ plan: FramePlan, pictures: [SourceFrame: Picture], busyCores: Int = 0) throws -> () throws -> Picture {
        failure = nil
        let external = { [unowned self] (picture: Picture, call: ExternalCall) in
            attempt { try code.effect(call, on: picture) } ?? picture
        }
        let finish: () throws -> Picture
        if let cpu {
            let frame = cpu.render(plan, pictures: pictures, busyCores: busyCores, external: external) {
                [unowned self] pictures, call in attempt { try device().shade(pictures, by: call) } ?? pictures[0]
            }
            finish = { frame }
        } else {
            let size = makesSizeEven ? plan.size.roundedUpToEven : plan.size
            finish = try device().start(plan, pictures: pictures, output: output, size: size, external: external)
        }
        if let failure { throw failure }
        return finish
    }

    /// Compiles them, and throws the first mistake of each.
    static func check(_ shaders: [Shader]) throws {
        guard let first = shaders.first else { return }
        var problems = Problems()
        let gl = try within(first.name, GLRenderer.init)
        for shader in shaders {
            problems.attempt { try gl.check(shader) }
        }
        try problems.throwIfAny()
    }

    private func device() throws -> GLRenderer {
        let made = try gl ?? GLRenderer()
        gl = made
        return made
    }

    private func attempt(_ work: () throws -> Picture) -> Picture? {
        do {
            return try failure == nil ? work() : nil
        } catch {
            failure = error
            return nil
        }
    }
}

extension Renderer.Kind {
    /// What it draws with. It throws if that is not there.
    package var device: String {
        get throws { try self == .cpu ? "the processor" : Device.shared.name }
    }
}
