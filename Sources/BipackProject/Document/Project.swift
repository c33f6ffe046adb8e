import BipackCore

/// A project as its file states it. What is left out here is settled by `prepare`.
package struct Project: Hashable, Sendable {
    package enum Duration: Hashable, Sendable {
        case time(Time)
        /// The end of the layer with this id.
        case of(String)
    }

    package var width: Int?
    package var height: Int?
    package var fps: FrameRate?
    package var duration: Duration?
    package var background = Color.black
    package var layers: [Layer] = []

    package init() {}
}
