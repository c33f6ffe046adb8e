import BipackCore

/// A project as its file states it. `prepare` works out what the file leaves out.
package struct Project: Hashable, Sendable {
    package var width: Int?
    package var height: Int?
    package var fps: FrameRate?
    package var duration: Extent?
    package var background = Color.black
    package var layers: [Layer] = []

    package init() {}
}
