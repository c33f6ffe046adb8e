import BipackCore
import BipackDrawing
import BipackKernelInterface
import BipackPlan

/// The CPU renderer's backend. It draws stages into memory, tile by tile, on the threads of a pool.
final class CPUBackend {
    /// Sixteen bits for −2 to 2: finer than any source, with room for chroma's sign and for a filter's overshoot.
    static let surfaceCoding = SampleCoding(zero: 32768, span: 16384)

    /// Runs a user's shader on `rgba` pictures, and gives premultiplied colour.
    var runShader: ([Picture], ShaderCall) throws -> Picture = { pictures, _ in pictures[0] }
    let pool = BufferPool()
    let cache = RenderCache()
    let threadPool: ThreadPool
    private let scratches: [Scratch]

    init(threads: Int, kernels: any KernelSet) {
        threadPool = ThreadPool(size: threads)
        scratches = (0..<threadPool.size).map { _ in Scratch(kernels: kernels) }
    }

    /// That of the calling thread.
    var ownScratch: Scratch { scratches[0] }

    /// Threads take whole bands of tiles, so that each reads and writes long runs of memory.
    func forEachBand(of area: PixelRect, _ body: @escaping (PixelRect, Scratch) -> Void) {
        let bands = (area.rows.count - 1) / Tile.size.height + 1
        threadPool.run(bands) { [scratches] band, thread in
            let top = area.y + band * Tile.size.height
            let rows = top..<min(top + Tile.size.height, area.rows.upperBound)
            body(PixelRect(columns: area.columns, rows: rows), scratches[thread])
        }
    }

    func forEachTile(of area: PixelRect, _ body: @escaping (PixelRect, Scratch) -> Void) {
        forEachBand(of: area) { band, scratch in scratch.forEachTile(of: band) { body($0, scratch) } }
    }
}

extension Scratch {
    /// From left to right. The memory is released before each.
    func forEachTile(of band: PixelRect, _ body: (PixelRect) -> Void) {
        for left in stride(from: band.x, to: band.columns.upperBound, by: Tile.size.width) {
            mark = Mark()
            body(PixelRect(columns: left..<min(left + Tile.size.width, band.columns.upperBound), rows: band.rows))
        }
    }
}
