import BipackCore

extension Preparation {
    /// Warns of values that are allowed, but were most likely written in another unit.
    func warnOfUnits(_ layer: Layer, span: Range<Rational>) {
        func warn(_ key: String, _ cause: String, _ advice: String) {
            inspector.warnings.add("\(layer.path).\(key)", cause, advice: advice)
        }
        for (key, lengths) in layer.lengthsThatLookLikeShares where lengths.areFractionsOfAPixel {
            warn(key, "is in pixels, and is less than one", #"write a share as in "50%""#)
        }
        for (key, fade) in [("fadeIn", layer.fadeIn), ("fadeOut", layer.fadeOut)] {
            guard case .seconds(let seconds) = fade, seconds >= 100, seconds > span.length else { continue }
            warn(key, "is in seconds, and is longer than the layer", "half a second is 0.5")
        }
        if case .constant(let volume) = layer.sound?.volume, volume >= 40 {
            warn("volume", "is a factor, so the sound is \(volume.short) times as strong", "half is 0.5")
        }
    }
}

extension Layer {
    /// The lengths that users may write from 0 to 1 by mistake, since `focus` and `anchor` are written so.
    fileprivate var lengthsThatLookLikeShares: KeyValuePairs<String, [Length]> {
        guard let appearance else { return [:] }
        let size = appearance.size
        let crop = appearance.crop
        let position: [Length] =
            if case .point(.constant(let point)) = appearance.position { [point.x, point.y] } else { [] }
        return [
            "position": position, "size": [size?.width, size?.height].compactMap { $0 },
            "crop": [crop.left, crop.top, crop.right, crop.bottom], "fontSize": [textStyle?.fontSize].compactMap { $0 },
        ]
    }
}

extension [Length] {
    /// Whether they are pixels from 0 to 1, and not all whole.
    fileprivate var areFractionsOfAPixel: Bool {
        let pixels = map { $0.pixels(of: 0) }
        return allSatisfy { $0.pixels(of: 1) == $0.pixels(of: 0) } && pixels.allSatisfy((0...1).contains)
            && pixels.contains { $0 != $0.rounded() }
    }
}
