import BipackCore
import BipackDrawing
import BipackPlan

/// Draws frame plans with OpenGL ES 3, and runs users' shaders for the CPU renderer. One thread at a time may use it.
package final class GLRenderer {
    private let backend: GLBackend
    private let cache = RenderCache()

    package init() throws { backend = try GLBackend() }

    /// What it has compiled and drawn so far.
    package var counts: (programs: Int, passes: Int) { (backend.context.programs.count, backend.context.passCount) }

    /// Starts a frame, and returns a function that waits for it. The device goes on drawing while the caller starts the
    /// next.
    ///
    /// - Parameters:
    ///   - size: The plan's, or that made even by repeating its last row or column.
    ///   - runEffect: Runs a user's own effect on an `rgba` picture, on the caller's thread.
    package func start(
        _ plan: FramePlan, pictures: [SourceFrame: Picture], output: FrameFormat, size: PixelSize,
        runEffect: @escaping (Picture, CustomCall) throws -> Picture = { picture, _ in picture }
    ) throws -> () throws -> Picture {
        let format = output.pictureFormat(in: plan.color)
        if size == plan.size, plan.root.layers.count == 1,
            let whole = plan.untouchedBottom(in: pictures, format: format)
        {
            return { whole }
        }
        let transfer = try backend.context.use {
            defer {
                cache.endFrame()
                backend.endFrame()
            }
            let builder = DrawingBuilder(
                backend, plan: plan, pictures: pictures, cache: cache, runEffect: runEffect)
            backend.context.isDeep = builder.isDeep
            let target = Target(
                scale: plan.size.size / plan.root.canvas, area: PixelRect(size: plan.size), layout: .rgb)
            let canvas = try TermBuilder(target.area, on: backend).texture(
                of: builder.frame(at: target))
            return try backend.readback.begin(
                canvas, size: size, format: format, isDithered: plan.isDithered(with: pictures))
        } onFailure: {
            cache.forget()
            backend.forget()
        }
        return { [backend] in try backend.context.use { backend.readback.finish(transfer) } }
    }

    /// Compiles a shader, and throws its first error.
    package func check(_ shader: Shader) throws { _ = try backend.context.use { try backend.program(for: shader) } }

    /// Premultiplied, and of the first picture's size and depth.
    package func runShader(_ pictures: [Picture], by call: ShaderCall) throws -> Picture {
        try backend.context.use {
            defer { backend.endFrame() }
            backend.context.isDeep = call.isDeep
            let inputs = try pictures.map { picture in
                let target = Target(area: PixelRect(size: picture.size), layout: .rgb)
                return try (drawing: backend.drawing(of: picture, conversion: [], at: target), size: picture.size)
            }
            var format = pictures[0].format
            format.isPremultiplied = true
            let canvas = try backend.surface(shading: inputs, by: call).planes[0].texture
            return try backend.readback.finish(backend.readback.begin(canvas, size: canvas.size, format: format))
        } onFailure: {
            backend.forget()
        }
    }
}
