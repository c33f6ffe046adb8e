import CImages
import Foundation

/// Picture files, and parts of them, that the ffmpeg command cannot make.
enum ImageFiles {
    struct GIFFrame {
        var left = 0
        /// One row of colour numbers: 0 is red, 1 green, 2 blue and 3 transparent.
        var pixels: [UInt8]
        var disposal: UInt8 = 1
        var centiseconds: UInt8 = 10
    }

    /// One row high. Its codes are whole bytes and never joined, which is a valid LZW stream.
    static func gif(width: UInt8, _ frames: [GIFFrame]) -> Data {
        var bytes = Array("GIF89a".utf8) + [width, 0, 1, 0, 0x81, 1, 0] + [255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9]
        for frame in frames {
            let count = UInt8(frame.pixels.count)
            bytes += [0x21, 0xF9, 4, frame.disposal << 2 | 1, frame.centiseconds, 0, 3, 0]
            bytes += [0x2C, UInt8(frame.left), 0, 0, 0, count, 0, 1, 0, 0]
            bytes += [7, count + 2, 128] + frame.pixels + [129, 0]
        }
        return Data(bytes + [0x3B])
    }

    static func exif(orientation: UInt8) -> [UInt8] {
        Array("MM".utf8) + [0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0, 0, 0, 0, 0]
    }

    static func jpeg(_ file: Data, adding marker: UInt8, _ label: String, _ content: [UInt8]) -> Data {
        let length = 2 + label.utf8.count + content.count
        return file.prefix(2) + [0xFF, marker, UInt8(length >> 8), UInt8(length & 255)] + label.utf8 + content
            + file.dropFirst(2)
    }

    static func jpeg(_ file: Data, withProfile profile: [UInt8]) -> Data {
        jpeg(file, adding: 0xE2, "ICC_PROFILE\0\u{1}\u{1}", profile)
    }

    /// After the header chunk. FFmpeg does not check the sum.
    static func png(_ file: Data, adding name: String, _ content: [UInt8]) -> Data {
        file.prefix(33) + [0, 0, 0, UInt8(content.count)] + name.utf8 + content + [0, 0, 0, 0] + file.dropFirst(33)
    }

    /// 8×8 of one colour, with 255 for no ink.
    static func cmykJPEG(_ inks: [UInt8]) -> Data {
        let encoder = tjInitCompress()
        var bytes: UnsafeMutablePointer<UInt8>?
        var count: UInt = 0
        let pixels = Array(repeatElement(inks, count: 64).joined())
        tjCompress2(encoder, pixels, 8, 0, 8, TJPF_CMYK.rawValue, &bytes, &count, Int32(TJSAMP_444.rawValue), 100, 0)
        defer {
            tjFree(bytes)
            tjDestroy(encoder)
        }
        return Data(UnsafeBufferPointer(start: bytes, count: Int(count)))
    }

    /// 16×16 of one colour, in one strip unless the tags say otherwise.
    static func tiff(_ samples: [UInt8], tags: [Int: Int]) -> Data {
        let pixels = Array(repeatElement(samples, count: 256).joined())
        let strip = tags[322] == nil ? [273: 8, 279: pixels.count] : [:]
        let all = [256: 16, 257: 16, 258: 8, 259: 1, 262: 2, 277: samples.count].merging(strip) { $1 }.merging(tags) {
            $1
        }
        let entries = all.sorted { $0.key < $1.key }.flatMap {
            [$0.key << 16 | 3, 1, $0.value << 16].flatMap(\.bigEndianBytes)
        }
        let header = Array("MM\0*".utf8) + (8 + pixels.count).bigEndianBytes
        return Data([header, pixels, [0, UInt8(all.count)], entries, [0, 0, 0, 0]].joined())
    }

    /// 2×2 of one colour, in floats without compression.
    static func exr(_ channels: [String: Float], primaries: [Float]? = nil) -> Data {
        let words = { (values: [Int]) -> [UInt8] in values.flatMap { $0.bigEndianBytes.reversed() } }
        let floats = { (values: [Float]) in words(values.map { Int($0.bitPattern) }) }
        let sorted = channels.sorted { $0.key < $1.key }
        let list: [UInt8] = sorted.flatMap { Array("\($0.key)\0".utf8) + words([2, 0, 1, 1]) }
        var attributes: [String: [UInt8]] = [
            "channels\0chlist": list + [0], "compression\0compression": [0], "lineOrder\0lineOrder": [0],
            "dataWindow\0box2i": words([0, 0, 1, 1]), "displayWindow\0box2i": words([0, 0, 1, 1]),
        ]
        attributes["chromaticities\0chromaticities"] = primaries.map(floats)
        let described: [UInt8] = attributes.flatMap { Array("\($0.key)\0".utf8) + words([$0.value.count]) + $0.value }
        let header = words([20_000_630, 2]) + described + [0]
        let row = floats(sorted.flatMap { [$0.value, $0.value] })
        let offsets = words([header.count + 16, 0, header.count + 24 + row.count, 0])
        return Data([header, offsets, words([0, row.count]), row, words([1, row.count]), row].joined())
    }

    static var displayP3: [UInt8] {
        let point = { (x: Double, y: Double) in cmsCIExyY(x: x, y: y, Y: 1) }
        var white = point(0.3127, 0.329)
        var primaries = cmsCIExyYTRIPLE(Red: point(0.68, 0.32), Green: point(0.265, 0.69), Blue: point(0.15, 0.06))
        let curve = cmsBuildParametricToneCurve(nil, 4, [2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045])
        defer { cmsFreeToneCurve(curve) }
        return saved(cmsCreateRGBProfile(&white, &primaries, [curve, curve, curve]))
    }

    static var sRGB: [UInt8] { saved(cmsCreate_sRGBProfile()) }

    static var linearGrey: [UInt8] {
        let curve = cmsBuildGamma(nil, 1)
        defer { cmsFreeToneCurve(curve) }
        return saved(cmsCreateGrayProfile(cmsD50_xyY(), curve))
    }

    private static func saved(_ profile: cmsHPROFILE?) -> [UInt8] {
        defer { cmsCloseProfile(profile) }
        var bytes = [UInt8](repeating: 0, count: 10_000)
        var count = UInt32(10_000)
        cmsSaveProfileToMem(profile, &bytes, &count)
        return Array(bytes.prefix(Int(count)))
    }
}
