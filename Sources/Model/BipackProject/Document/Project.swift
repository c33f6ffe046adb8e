import BipackCore

/// A project as its file states it. `prepare` works out what the file leaves out.
package struct Project: Hashable, Sendable {
    package var width: Int?
    package var height: Int?
    package var fps: FrameRate?
    package var duration: Extent?
    package var background = Color.black
    package var colorSpace = ColorSpaceChoice.sdr
    /// The shutter's angle for the layers that give none.
    package var motionBlur = 0.0
    package var metadata: [String: String] = [:]
    package var chapters: [Chapter] = []
    package var layers: [Layer] = []

    package init() {}
}

package enum ColorSpaceChoice: String, CaseIterable, Sendable {
    case sdr, hlg, pq
    /// That of the first video.
    case source
}

package struct Chapter: Hashable, Sendable {
    var title = ""
    var start = Instant.start
}
