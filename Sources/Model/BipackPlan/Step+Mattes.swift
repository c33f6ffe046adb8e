import BipackCore

/// Multiplies the picture's alpha by one channel of another picture, stretched over it.
package struct Matte: Hashable, Encodable, Sendable {
    package enum Channel: String, CaseIterable, Encodable, Sendable {
        case luma, red, alpha
    }

    package var frame: SourceFrame
    package var channel: Channel
    package var isInverted: Bool
    /// Whether the picture's colour has been multiplied by the matte already.
    package var isPremultiplied: Bool

    package init(frame: SourceFrame, channel: Channel = .luma, isInverted: Bool = false, isPremultiplied: Bool = false)
    {
        self.frame = frame
        self.channel = channel
        self.isInverted = isInverted
        self.isPremultiplied = isPremultiplied
    }
}

/// Multiplies the picture's alpha by one channel of some layers, whose canvas lies over it.
package struct LayerMatte: Hashable, Encodable, Sendable {
    package let group: GroupPlan
    package let channel: Matte.Channel
    package let isInverted: Bool

    package init(_ group: GroupPlan, channel: Matte.Channel, isInverted: Bool) {
        self.group = group
        self.channel = channel
        self.isInverted = isInverted
    }
}

/// Multiplies alpha by the inside of some polygons, by the non-zero rule. Points are in shares of the picture's width and height.
package struct Mask: Hashable, Encodable, Sendable {
    package var contours: [[Point]]
    /// A Gaussian's standard deviation, in the same shares.
    package var feather: Size
    package var isInverted: Bool

    package init(contours: [[Point]], feather: Size = .zero, isInverted: Bool = false) {
        self.contours = contours
        self.feather = feather
        self.isInverted = isInverted
    }
}

/// Multiplies alpha by a rectangle with round corners.
package struct RectangleMask: Hashable, Encodable, Sendable {
    package enum Part: Hashable, Encodable, Sendable {
        case inside, outside
        /// Removes only the corners. It is for a rectangle whose straight edges are cut later.
        case corners
    }

    package var rect: Rect
    /// At most half the shorter side.
    package var radius: Double
    package var keeps: Part

    package init(_ rect: Rect, radius: Double = 0, keeps: Part = .inside) {
        self.rect = rect
        self.radius = radius
        self.keeps = keeps
    }
}
