import BipackCore
import Testing

@Suite struct GradingTests {
    /// What an effect makes of greys.
    private func graded(_ greys: [Int], by effect: String) throws -> [[Int]] {
        try greys.map { grey in
            let color = Color(rgb: Components(repeating: Double(grey) / 255))
            return try staged(#"{"type": "color", "color": "\#(color)", "size": [2, 2], "effects": [{\#(effect)}]}"#)
                .drawn()[80, 45]
        }
    }

    @Test func curvesPassTheirPointsWithoutOvershootAndMasterComesLast() throws {
        let steep = try graded(
            [0, 51, 80, 102, 153, 200, 255], by: #""type": "curves", "master": [[0.6, 1], [0.2, 0.2], [0.4, 0.2]]"#)
        #expect(steep.map { $0[0] } == [0, 51, 51, 51, 255, 255, 255])
        let both = try graded([102], by: #""type": "curves", "red": [[0.4, 0.8]], "master": [[0, 1], [1, 0]]"#)
        #expect(both == [[51, 153, 153]])
    }

    @Test func curvesThatChangeNothingLeaveAFrameUntouched() throws {
        let effects = #"{"type": "curves", "red": [[0.3, 0.3]]}, {"type": "colorAdjust", "exposure": 0, "tint": 0}"#
        #expect(
            try staged(#"{"type": "video", "src": "a.mp4", "effects": [\#(effects)]}"#).plan(ofFrame: 0).untouchedFrame
                != nil)
        let twice = problems { try graded([0], by: #""type": "curves", "red": [[0.5, 0], [0.5, 1]]"#) }
        #expect(twice.first?.contains("two points for the value 0.5") == true)
    }

    @Test func eachToneControlMovesItsOwnTones() throws {
        let tones = { (keys: String) in
            try graded([0, 51, 204, 255], by: #""type": "colorAdjust", \#(keys)"#).map { $0[1] }
        }
        #expect(try tones(#""exposure": 1"#) == [0, 68, 255, 255])
        #expect(try tones(#""shadows": 1"#) == [0, 98, 207, 255])
        #expect(try tones(#""highlights": -1"#) == [0, 49, 162, 224])
        #expect(try graded([128], by: #""type": "colorAdjust", "tint": 1"#) == [[147, 120, 147]])
    }
}
