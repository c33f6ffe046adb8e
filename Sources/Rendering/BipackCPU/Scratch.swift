import BipackCore
import BipackKernelInterface

/// One thread's scratch memory, which is allocated and released like a stack, and the kernels that the thread draws
/// with.
final class Scratch {
    /// A state of the scratch memory to return to.
    struct Mark {
        fileprivate var chunk = 0
        fileprivate var used = 0
    }

    private static let chunkFloats = 1 << 17
    private static let cacheLineFloats = 16

    let kernels: any KernelSet
    var mark = Mark()
    private var chunks: [UnsafeMutableBufferPointer<Float>] = []

    init(kernels: any KernelSet) {
        self.kernels = kernels
    }

    deinit {
        for chunk in chunks {
            chunk.deallocate()
        }
    }

    /// A block whose values are not yet set. It lasts until `mark` is set back to an earlier one.
    func block(_ size: PixelSize) -> Block<Float> {
        let stride = (size.width + Self.cacheLineFloats - 1) & -Self.cacheLineFloats
        // The odd cache line keeps planes of one size from landing on the same cache sets.
        let count = stride * size.height + Self.cacheLineFloats
        while mark.chunk == chunks.count || mark.used + count > chunks[mark.chunk].count {
            if mark.chunk == chunks.count {
                addChunk(of: max(count, Self.chunkFloats))
            } else {
                mark = Mark(chunk: mark.chunk + 1)
            }
        }
        defer { mark.used += count }
        let base = chunks[mark.chunk].baseAddress! + mark.used
        return Block(base: base, stride: stride, width: size.width, height: size.height)
    }

    func block(_ size: PixelSize, filledWith value: Float) -> Block<Float> {
        let result = block(size)
        kernels.fill(result, with: value)
        return result
    }

    func copy(_ source: Block<Float>) -> Block<Float> {
        let result = block(source.size)
        kernels.copy(source, into: result)
        return result
    }

    func copy(_ color: ColorBlocks) -> ColorBlocks {
        ColorBlocks(copy(color.first), copy(color.second), copy(color.third))
    }

    /// `block` on the chroma grid of 4:2:0. It has one column more at its left than the area that it stands for.
    func halved(_ block: Block<Float>) -> Block<Float> {
        let result = self.block(PixelSize(block.width / 2, block.height / 2))
        kernels.halve(block, into: result)
        return result
    }

    private func addChunk(of floats: Int) {
        let bytes = UnsafeMutableRawBufferPointer.allocate(byteCount: 4 * floats, alignment: 4 * Self.cacheLineFloats)
        chunks.append(bytes.bindMemory(to: Float.self))
    }
}

extension Block {
    var size: PixelSize { PixelSize(width, height) }
    var withoutFirstColumn: Block { part(x: 1, y: 0, width: width - 1, height: height) }

    func part(_ rect: PixelRect) -> Block {
        part(x: rect.x, y: rect.y, width: rect.columns.count, height: rect.rows.count)
    }
}
