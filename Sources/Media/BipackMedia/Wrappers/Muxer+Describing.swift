import BipackCore
import CFFmpeg

/// What a file says of itself and of its streams. All of it must be set before the header is written.
extension Muxer {
    /// - Parameter stream: Nil for the whole file.
    func tag(_ name: String, _ value: String, of stream: Stream? = nil) throws {
        let tags = stream?.raw.pointer(to: \.metadata) ?? context.pointer(to: \.metadata)
        try check(av_dict_set(UnsafeMutablePointer(mutating: tags), name, value, 0), nil, "cannot be written")
    }

    func add(sideData bytes: [UInt8], ofType type: AVPacketSideDataType, to stream: Stream) throws {
        try allocated(bipack_stream_new_side_data(stream.raw, type, bytes.count)).update(
            from: bytes, count: bytes.count)
    }

    /// Says how a video stream's pictures are rotated and mirrored to stand upright.
    func orient(_ stream: Stream, as format: StreamFormat) throws {
        guard format.orientation != .upright else { return }
        let matrix = format.orientation.displayMatrix(for: format.size)
        try add(sideData: matrix.withUnsafeBytes(Array.init), ofType: AV_PKT_DATA_DISPLAYMATRIX, to: stream)
    }

    /// The context frees them.
    func set(chapters: [Annotations.Entry]) throws {
        guard !chapters.isEmpty else { return }
        let list = try allocated(av_calloc(chapters.count, MemoryLayout<UnsafeRawPointer>.stride))
        context.pointee.chapters = list.assumingMemoryBound(to: UnsafeMutablePointer<AVChapter>?.self)
        for (index, entry) in chapters.enumerated() {
            let chapter = try allocated(av_mallocz(MemoryLayout<AVChapter>.size)).assumingMemoryBound(
                to: AVChapter.self)
            context.pointee.chapters[index] = chapter
            context.pointee.nb_chapters += 1
            chapter.pointee.id = Int64(index + 1)
            chapter.pointee.time_base = AVRational(num: 1, den: 1000)
            chapter.pointee.start = Int64((entry.span.lowerBound * 1000).rounded)
            chapter.pointee.end = Int64((entry.span.upperBound * 1000).rounded)
            try check(av_dict_set(&chapter.pointee.metadata, "title", entry.text, 0), nil, "cannot be written")
        }
    }
}
