import BipackCore
import BipackEngine
import BipackPlan
import BipackProject
import FoundationEssentials

/// What exports, frames and players work with beside the project: your own code, limits, and a place for warnings.
public struct RenderContext: Sendable {
    /// What draws the frames. Both give the same picture, within a few levels.
    public struct Renderer: Hashable, Sendable {
        /// The processor.
        public static let cpu = Renderer(.cpu)
        /// OpenGL ES 3: a GPU, or Mesa's llvmpipe where there is none.
        public static let gl = Renderer(.gl)

        /// As the command line names them.
        package static let names = BipackEngine.Renderer.Kind.allCases.map(\.rawValue)
        package static let format = ValueFormat<BipackEngine.Renderer.Kind>.cases.map { Renderer($0) }

        fileprivate let kind: BipackEngine.Renderer.Kind

        private init(_ kind: BipackEngine.Renderer.Kind) { self.kind = kind }

        /// What it draws with, in words. It throws if the machine cannot run this renderer.
        public var device: String {
            get throws(BipackError) { try withBipackErrors { try kind.device } }
        }
    }

    /// Shaders run under either.
    public var renderer = Renderer.cpu
    /// How many threads one export or player uses. Nil is the cores that the process may use.
    public var threads: Int?
    /// If it is set, any file of a project outside this folder is refused, with links resolved.
    public var root: URL?
    /// Is called, on any thread, once for each thing that was guessed or skipped. Bipack itself prints nothing.
    public var onWarning: (@Sendable (Diagnostic) -> Void)?
    /// Resources to share with other calls, with their own root and warnings. Nil gives each call its own.
    package var resources: JobResources?
    /// For a player that may read heavy videos from their proxies.
    package var proxies: ProxyStore?
    private var code = CustomCode()

    /// With nothing registered.
    public init() {}

    /// Makes `effect` the code behind every `CustomEffect` of this name.
    public mutating func register(_ effect: some EffectRenderer, as name: String) {
        code.effects[name] = { picture, call in
            try effect.apply(to: Bitmap(picture), CustomInput(call, size: picture.size)).picture()
        }
    }

    /// Makes `overlay` the code behind every `CustomOverlay` of this name.
    public mutating func register(_ overlay: some OverlayRenderer, as name: String) {
        code.overlays[name] = { size, call in try overlay.draw(CustomInput(call, size: size)).picture() }
    }

    package func environment() throws -> RenderEnvironment {
        let warnings = Warnings { [onWarning] in onWarning?(Diagnostic(problem: $0)) }
        var environment = RenderEnvironment(
            resources: try resources
                ?? JobResources(warnings: warnings, root: root.map { try RootFolder($0.filePath) }),
            code: code,
            threads: try threads.map { try ExportRanges.threads.value(of: JSON($0), named: "threads") } ?? usableCores,
            renderer: renderer.kind)
        environment.proxies = proxies
        return environment
    }

    /// Does blocking work on a thread of its own, off Swift's cooperative pool, and stops it if the task is cancelled.
    func perform<Result: Sendable>(_ work: @escaping @Sendable (RenderEnvironment) throws -> Result) async throws
        -> Result
    {
        let environment = try withBipackErrors(environment)
        return try await offThread(stopping: environment.resources.cancellation) { try work(environment) }
    }
}

func offThread<Value: Sendable>(
    stopping cancellation: Cancellation? = nil, _ work: @escaping @Sendable () throws -> Value
)
    async throws -> Value
{
    let outcome: Result<Value, any Error> = await withTaskCancellationHandler {
        await withCheckedContinuation { continuation in
            do {
                try Worker.detach { continuation.resume(returning: Result(catching: work)) }
            } catch {
                continuation.resume(returning: .failure(error))
            }
        }
    } onCancel: {
        cancellation?.cancel()
    }
    guard case .failure(let error) = outcome else { return try outcome.get() }
    try Task.checkCancellation()
    // A library that was refused memory may have blamed the file that it was reading.
    let isStarved = MemoryCap.mayHaveRefused() && Problems(error).all.allSatisfy { $0.kind == .failed }
    throw (isStarved ? Problem.outOfMemory : error).asPublicError
}

extension Error {
    /// The error as the public API throws it: the user's own error, or else a `BipackError`.
    var asPublicError: any Error { (self as? CustomCode.Failure)?.error ?? BipackError(self) }
}
