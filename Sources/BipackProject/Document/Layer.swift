import BipackCore
import BipackEffects
import BipackPlan

/// One layer of a project. Which keys each kind has is in `Layer+Format.swift`.
package struct Layer: Hashable, Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        case video, image, audio, color
    }

    package var kind: Kind
    /// Where it stands in its file, such as `layers[2]`.
    package var path: String
    package var id: String?
    package var isEnabled = true

    package var start = Moment.afterStart(.zero)
    package var duration: Time?
    package var end: Moment?

    package var src = ""
    package var sourceStart = Time.zero
    package var sourceEnd: Time?
    package var color = Color.black

    package var matte: MatteSource?
    package var size: Box?
    package var fit: Fit?
    package var anchor = Point(0.5, 0.5)
    package var position = Position.aligned(Point(0.5, 0.5))
    package var margin = LengthPair(x: .pixels(0), y: .pixels(0))
    package var opacity = 1.0
    package var effects: [EffectUse] = []

    package var volume = 1.0
}

package struct MatteSource: Hashable, Sendable {
    package var src = ""
    package var channel = Matte.Channel.luma
    package var isInverted = false
    package var isPremultiplied = false
}

/// One effect on one layer.
package struct EffectUse: Hashable, Sendable {
    package var type: String
    package var path: String
    package var arguments = Arguments()
    package var start = Moment.afterStart(.zero)
    package var duration: Time?
}
