/// What HDR video says of itself, so that a dimmer display can map it well.
package struct HDRMetadata: Hashable, Sendable {
    /// The display that it was graded on (SMPTE ST 2086).
    package struct Mastering: Hashable, Sendable {
        /// The x and y of red, green, blue and white.
        package let chromaticities: [Point]
        package let nits: ClosedRange<Double>

        package init(chromaticities: [Point], nits: ClosedRange<Double>) {
            self.chromaticities = chromaticities
            self.nits = nits
        }
    }

    /// In nits (CTA-861.3). 0 stands for unknown.
    package struct LightLevels: Hashable, Sendable {
        /// MaxCLL.
        package let brightestPixel: Int
        /// MaxFALL.
        package let brightestFrame: Int

        package init(brightestPixel: Int, brightestFrame: Int) {
            self.brightestPixel = brightestPixel
            self.brightestFrame = brightestFrame
        }
    }

    package var mastering: Mastering?
    package var lightLevels: LightLevels?

    package init(mastering: Mastering? = nil, lightLevels: LightLevels? = nil) {
        self.mastering = mastering
        self.lightLevels = lightLevels
    }
}
