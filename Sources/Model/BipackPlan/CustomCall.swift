import BipackCore

/// One call of a user's own code, which the plan knows only by its name.
package struct CustomCall: Hashable, Encodable, Sendable {
    package var name: String
    /// As JSON.
    package var parameters: String
    /// Of the picture, in the project's pixels.
    package var size: Size
    /// Seconds since the layer's start, and the same as a share of its duration.
    package var time: Double
    package var progress: Double

    package init(name: String, parameters: String, size: Size, time: Double, progress: Double) {
        self.name = name
        self.parameters = parameters
        self.size = size
        self.time = time
        self.progress = progress
    }
}

/// A place where a project names a user's own code.
package struct CustomReference: Hashable, Sendable {
    package let name: String
    /// As JSON.
    package let parameters: String
    package let path: String
    package let isOverlay: Bool

    package init(name: String, parameters: String, path: String, isOverlay: Bool) {
        self.name = name
        self.parameters = parameters
        self.path = path
        self.isOverlay = isOverlay
    }
}
