import BipackCore

/// Reads packets on a thread of its own, a little ahead of whoever takes them.
package final class PacketPrefetcher {
    /// One job reads up to this many packets, and stops early once it has this many bytes.
    private static let batch = (packets: 256, bytes: 1 << 19)

    private let read: PacketReader
    private let worker: Worker
    private var pending: Pending<[Packet]>?
    private var ready: ArraySlice<Packet> = []

    package init(isThreaded: Bool, read: @escaping PacketReader) {
        self.read = read
        worker = Worker(isThreaded: isThreaded)
        startJob()
    }

    /// Nil after the last.
    package func next() throws -> Packet? {
        if ready.isEmpty, let job = pending.take() {
            ready = try job.wait()[...]
            if !ready.isEmpty { startJob() }
        }
        return ready.popFirst()
    }

    private func startJob() {
        pending = worker.submit { [read] in
            var packets: [Packet] = []
            var byteCount = 0
            while packets.count < Self.batch.packets, byteCount < Self.batch.bytes, let packet = try read() {
                packets.append(packet)
                byteCount += packet.bytes.count
            }
            return packets
        }
    }
}
