/// Recycles picture memory. A fresh 1080p frame costs 760 page faults, which is more than drawing into it.
package final class BufferPool: Sendable {
    private struct Memory: @unchecked Sendable {
        let bytes: UnsafeMutableRawBufferPointer
        var idleRounds = 0
    }

    /// Returns its memory to the pool when the last picture that uses it is released.
    private final class PooledBuffer {
        let memory: Memory
        let pool: BufferPool

        init(_ memory: Memory, from pool: BufferPool) {
            self.memory = memory
            self.pool = pool
        }

        deinit { pool.idle.withLock { [memory] in $0.append(memory) } }
    }

    /// The size of a cache line, which is also the alignment that FFmpeg's widest vector code needs.
    private static let alignment = 64
    private static let roundsToKeep = 8
    private let idle = Locked<[Memory]>([])

    package init() {}

    deinit {
        for memory in idle.withLock({ $0 }) {
            memory.bytes.deallocate()
        }
    }

    /// Planes with aligned rows in one piece of memory, which lives as long as `owner`.
    package func planes(of sizes: [PixelSize], bytesPerSample: Int) -> (planes: [Picture.Plane], owner: AnyObject) {
        let rowBytes = sizes.map { ($0.width * bytesPerSample + Self.alignment - 1) / Self.alignment * Self.alignment }
        // FFmpeg's vector loops may read a little past the last row.
        let memory = take(zip(sizes, rowBytes).reduce(Self.alignment) { $0 + $1.0.height * $1.1 })
        var next = memory.bytes.baseAddress!
        let planes = zip(sizes, rowBytes).map { size, bytesPerRow in
            defer { next += size.height * bytesPerRow }
            return Picture.Plane(base: next, bytesPerRow: bytesPerRow, size: size)
        }
        return (planes, PooledBuffer(memory, from: self))
    }

    /// Frees what has not been asked for lately. Call it once a frame.
    package func trim() {
        idle.withLock { idle in
            for index in idle.indices.reversed() {
                idle[index].idleRounds += 1
                if idle[index].idleRounds > Self.roundsToKeep {
                    idle.remove(at: index).bytes.deallocate()
                }
            }
        }
    }

    private func take(_ byteCount: Int) -> Memory {
        // Sizes come in steps of about a quarter, so that a picture that grows a little each frame still finds one.
        let step = 1 << max(0, Int.bitWidth - byteCount.leadingZeroBitCount - 3)
        let capacity = (byteCount + step - 1) / step * step
        let reused = idle.withLock { idle in
            idle.lastIndex { $0.bytes.count == capacity }.map { idle.remove(at: $0) }
        }
        return Memory(bytes: reused?.bytes ?? .allocate(byteCount: capacity, alignment: Self.alignment))
    }
}
