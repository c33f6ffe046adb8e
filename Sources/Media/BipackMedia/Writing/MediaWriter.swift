import BipackCore

/// Where an export's frames go, in order.
package protocol MediaWriter: AnyObject {
    /// Ends the segment that is being written, if there is one. The next begins at this frame of the output.
    func beginSegment(at frame: Int) throws
    /// One frame's picture and the sound that plays with it. Writing them together keeps the streams in step.
    func write(_ picture: Picture?, sound: [StereoSample]) throws
    func finish() throws
}

extension MediaWriter {
    /// Only a movie is joined from segments. Any other output is a single one.
    package func beginSegment(at frame: Int) {}
}
