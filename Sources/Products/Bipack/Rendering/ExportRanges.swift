import BipackCore
import BipackProject

/// What the numbers of an export may be. The library and the command line each check them under their own names.
package enum ExportRanges {
    package static let scale = ValueFormat.number(0.001...1000)
    package static let crf = ValueFormat.number(0...63)
    package static let loudness = ValueFormat.loudness
    package static let side = ValueFormat.whole(1...Limits.canvasSide)
    package static let gop = ValueFormat.whole(1...100_000)
    package static let depth = ValueFormat.whole(among: [8, 10])
    package static let channels = ValueFormat.whole(1...2)
    package static let threads = ValueFormat.whole(1...256)
    package static let bitsPerSecond = 1000...2_000_000_000
    package static let sheetFrames = ValueFormat<Int>.whole(1...400)
}
