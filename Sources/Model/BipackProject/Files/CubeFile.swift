import BipackCore
import BipackPlan

/// Reads Adobe's and Resolve's .cube files: curves, a cube, or curves that shape the input of a cube.
struct CubeFile {
    private var sizes: (curves: Int?, cube: Int?)
    private var ranges: (curves: [Double]?, cube: [Double]?)
    private var domain = (low: Components.zero, high: Components.one)
    private var entries: [SIMD4<Float>] = []

    static func table(named name: String, bytes: [UInt8]) throws -> ColorTable {
        // Only a title or a comment can hold anything but ASCII, so any encoding will do for those.
        let text = DecodedText(bytes).text
        var file = CubeFile()
        return try within(name) {
            for (index, line) in text.utf8.split(
                separator: text.utf8.contains(10) ? 10 : 13, omittingEmptySubsequences: false
            ).enumerated() {
                let words = line.prefix { $0 != UInt8(ascii: "#") }.split { $0 <= 32 || $0 == 0xC2 || $0 == 0xA0 }
                do {
                    try file.read(words.map { String(decoding: $0, as: UTF8.self) })
                } catch let problem as Problem {
                    throw problem.within("line \(index + 1)")
                }
            }
            return try file.table(named: name)
        }
    }

    private mutating func read(_ words: [String]) throws {
        guard let first = words.first else { return }
        guard first.first?.isLetter == true else {
            return entries.append(SIMD4(SIMD3<Float>(Components(try Self.numbers(words, count: 3))), 0))
        }
        let rest = Array(words.dropFirst())
        switch first.uppercased() {
        case "TITLE": break
        case "LUT_1D_SIZE": sizes.curves = try Self.size(rest, upTo: 65536)
        case "LUT_3D_SIZE": sizes.cube = try Self.size(rest, upTo: 256)
        case "LUT_1D_INPUT_RANGE": ranges.curves = try Self.numbers(rest, count: 2)
        case "LUT_3D_INPUT_RANGE": ranges.cube = try Self.numbers(rest, count: 2)
        case "DOMAIN_MIN": domain.low = Components(try Self.numbers(rest, count: 3))
        case "DOMAIN_MAX": domain.high = Components(try Self.numbers(rest, count: 3))
        case "LUT_IN_VIDEO_RANGE", "LUT_OUT_VIDEO_RANGE":
            throw Problem.invalid(
                nil, "\(first) is not supported", advice: "export the table for full range (data levels)")
        default:
            throw Problem.invalid(nil, "\(JSON.string(first).excerpt) is not a word of a .cube file")
        }
    }

    private func table(named name: String) throws -> ColorTable {
        guard sizes.curves != nil || sizes.cube != nil else {
            throw Problem.invalid(nil, "has no LUT_3D_SIZE or LUT_1D_SIZE", advice: "is it a .cube file?")
        }
        let curveCount = sizes.curves ?? 0
        let wanted = curveCount + (sizes.cube.map { $0 * $0 * $0 } ?? 0)
        guard entries.count == wanted else {
            throw Problem.invalid(nil, "has \(entries.count) entries, and its size asks for \(wanted)")
        }
        func lattice(_ size: Int, _ range: [Double]?, isFirst: Bool, _ part: ArraySlice<SIMD4<Float>>) throws
            -> ColorTable.Lattice
        {
            let stated = range.map { (Components(repeating: $0[0]), Components(repeating: $0[1])) }
            let (low, high) = stated ?? (isFirst ? domain : (.zero, .one))
            guard all(high - low .> 1e-6) else { throw Problem.invalid(nil, "its input range does not rise") }
            return ColorTable.Lattice(size: size, low: low, high: high, entries: Array(part))
        }
        return ColorTable(
            name: name,
            curves: try sizes.curves.map { try lattice($0, ranges.curves, isFirst: true, entries[..<curveCount]) },
            cube: try sizes.cube.map { try lattice($0, ranges.cube, isFirst: curveCount == 0, entries[curveCount...]) })
    }

    private static func numbers(_ words: [String], count: Int) throws -> [Double] {
        let numbers = words.compactMap(Double.init).filter { abs($0) <= 1e9 }
        guard words.count == count, numbers.count == count else {
            let advice =
                words.contains { $0.contains(",") } ? "write decimals with a point, and spaces between numbers" : nil
            let found = JSON.string(words.joined(separator: " ")).excerpt
            throw Problem.invalid(
                nil, "expected \(count == 1 ? "a number" : "\(count) numbers"), but found \(found)", advice: advice)
        }
        return numbers
    }

    private static func size(_ words: [String], upTo limit: Int) throws -> Int {
        let number = try numbers(words, count: 1)[0]
        guard let size = Int(exactly: number), (2...limit).contains(size) else {
            throw Problem.invalid(nil, "a size of \(number.short) is not valid", advice: "allowed: 2 to \(limit)")
        }
        return size
    }
}
