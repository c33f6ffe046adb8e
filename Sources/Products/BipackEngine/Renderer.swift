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

    init(_ environment: RenderEnvironment, output: FrameFormat, makesSizeEven: Bool = false) {
        code = environment.code
        self.output = output
        self.makesSizeEven = makesSizeEven || output.sharesChroma
        cpu =
            environment.renderer == .cpu
            ? CPURenderer(output: output, makesSizeEven: makesSizeEven, threads: environment.threads) : nil
    }

    /// Whether a frame is still being drawn when `start` returns, so that the next is worth starting first.
    var drawsInBackground: Bool { cpu == nil }

    /// Draws on fewer threads until the decoders have finished these pictures.
    func leaveCores(to pending: DecoderPool.PendingPictures) {
        let unfinished = pending.unfinished
        cpu?.leaveFree(cores: unfinished.count * pending.decoderThreads) {
            for picture in unfinished {
                _ = try? picture.wait()
            }
        }
    }

    /// Starts drawing a frame, and returns a function that waits for it.
    func start(_ plan: FramePlan, pictures: [SourceFrame: Picture]) throws -> () throws -> Picture {
        guard let cpu else {
            let size = makesSizeEven ? plan.size.roundedUpToEven : plan.size
            return try device().start(plan, pictures: pictures, output: output, size: size, runEffect: code.effect)
        }
        let frame = try cpu.render(plan, pictures: pictures, runEffect: code.effect) {
            [unowned self] pictures, call in try device().runShader(pictures, by: call)
        }
        return { frame }
    }

    /// Compiles the shaders, and throws the first error of each.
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
}

extension Renderer.Kind {
    /// What it draws with. It throws if that is not there.
    package var device: String {
        get throws { try self == .cpu ? "the processor" : Device.shared.name }
    }
}
