import BipackProject

/// What the numbers of an export may be. The library and the command line each check them under their own names.
package enum ExportRanges {
    package static let scale = Shape.number(0.001...1000)
    package static let crf = Shape.number(0...63)
    package static let loudness = Shape.number(-70...0)
    package static let channels = Shape.whole(1...2)
    package static let threads = Shape.whole(1...256)
    package static let bitsPerSecond = 1000...2_000_000_000
}
