import BipackCore
import Foundation
import Testing

extension Workspace {
    /// The left channel of a project's mix, and the warnings. The layers lie in one sequence if `inTurn` is set.
    func mix(_ layers: String, inTurn: Bool = false, options: String = "") throws -> (samples: [Double], errors: String)
    {
        let content = inTurn ? #"{"type": "sequence", "layers": [\#(layers)]}"# : layers
        try write("mix.json", #"{"layers": [\#(content)]}"#)
        let errors = try run("bipack render mix.json \(options) -o mix.wav").errors
        let wave = try read("mix.wav")
        let samples = try wave[#require(wave.range(of: Data("data".utf8))).upperBound...].dropFirst(4)
        let values = Array(samples).withUnsafeBytes { Array($0.bindMemory(to: SIMD2<Int16>.self)) }
        return (values.map { Double($0.x) / 32_768 }, errors)
    }

    /// Adds a box to the sample description of a MOV whose index is at its end.
    func insert(box: [UInt8], before sibling: String, in name: String, parents: [String]) throws {
        var bytes = try read(name)
        let start = { (type: String, end: Int) in
            (bytes[..<end].range(of: Data(type.utf8), options: .backwards)?.lowerBound ?? 4) - 4
        }
        let place = start(sibling, bytes.count)
        for parent in parents.map({ start($0, place) }) {
            let size = Int(bigEndian: Array(bytes[parent..<parent + 4])) + box.count
            bytes.replaceSubrange(parent..<parent + 4, with: size.bigEndianBytes)
        }
        bytes.insert(contentsOf: box, at: place)
        try write(name, bytes)
    }
}

extension Int {
    var bigEndianBytes: [UInt8] { [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: self >> $0) } }
}

extension [Double] {
    var largestStep: Double { zip(self, dropFirst()).map { abs($0 - $1) }.max() ?? 0 }
    var peak: Double { map(abs).max() ?? 0 }
}
