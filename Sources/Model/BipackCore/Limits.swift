/// The limits on input. Past them Bipack refuses at once, before it spends memory or time.
package enum Limits {
    package static let canvasSide = 16_384
    package static let canvasArea = 8192 * 8192
    package static let sourcePixels = 256_000_000
    package static let frameRate: Rational = 1000
    /// 24 hours, in seconds.
    package static let time: Rational = 86_400
    package static let layers = 100_000
    package static let nesting = 64
    /// The effects that one picture passes through: its own, its groups' and those of adjustment layers above it.
    package static let effectsInARow = 500
    /// A layer's matte may have a matte of its own, and so on.
    package static let matteChain = 8
    /// With a layer counted again for each use of it as a matte or in a backdrop.
    package static let drawnLayers = 1_000_000
    package static let pathSegments = 100_000
    package static let gradientStops = 256
    /// On one layer.
    package static let soundEffects = 16
    /// MP4 lists 255, of which one may go before the first.
    package static let chapters = 254
    package static let textCharacters = 20_000
    /// Of one layer of captions, with a word counted again each time that a followed file plays it.
    package static let captionWords = 1_000_000
    package static let textFileBytes = 64 << 20
    /// In pixels. Far outside any canvas, and far from where a `Double` stops telling fractions of a pixel apart.
    package static let length = 1_000_000.0

    package static func check(source size: PixelSize) throws {
        guard size.size.x * size.size.y <= Double(sourcePixels) else {
            throw Problem.invalid(nil, "is \(size), past the limit of \(sourcePixels / 1_000_000) million pixels")
        }
    }
}
