import Foundation
import Testing

/// Ramps, reverse and numbered pictures on real files.
@Suite struct RemappingTests {
    private let here: Workspace

    init() throws { here = try Workspace() }

    private func project(_ keys: String) throws {
        try here.write("p.json", #"{"layers": [{"type": "video", \#(keys)}]}"#)
    }

    /// With open GOPs, the last key frame is no IDR and has one frame after it.
    @Test(arguments: ["-g 50 -bf 3", "-g 1", "-g 40 -x264-params open-gop=1"])
    func aClipPlaysBackwardsAcrossItsGOPs(options: String) throws {
        try here.numbered("a.mp4", frames: 130, options: "\(Workspace.h264) \(options)")
        try project(#""src": "a.mp4", "sourceStart": "5f", "reverse": true"#)
        try here.run("bipack render p.json -o out.mp4")
        #expect(try here.numbers("out.mp4") == (5..<130).reversed())
    }

    @Test func aGOPThatIsTooLongToKeepIsDecodedInParts() throws {
        try here.ffmpeg(
            "-f lavfi -i testsrc2=s=64x48:r=100:d=17 -g 2000 -sc_threshold 0 -pix_fmt yuv420p \(Workspace.bt709) a.mp4")
        let frames = try ["false", "true"].map { isReversed in
            try project(#""src": "a.mp4", "reverse": \#(isReversed)"#)
            let bytes = try here.run("bipack render p.json -o -").data
            return (1...1700).map { bytes.dropLast(($0 - 1) * 4614).suffix(4608) }
        }
        #expect(frames[0] == frames[1].reversed())
    }

    @Test(arguments: [false, true]) func reversedSoundIsTheSameSamplesBackwards(loops: Bool) throws {
        try here.sound("s.wav", "0.4*sin(300*t*t)", seconds: 10)
        let layer = #"{"type": "audio", "src": "s.wav", "sourceStart": 0.5, "sourceEnd": 9.5"#
        let forwards = try here.mix(layer + "}").samples
        let backwards = try here.mix(layer + #", "reverse": true, "loop": \#(loops), "duration": 10}"#).samples
        // The seam of a loop is faded for 3 ms.
        let inside = Array(backwards[200..<431_800])
        #expect(inside.elementsEqual(forwards[200..<431_800].reversed()))
        #expect(backwards[432_200..<470_000].elementsEqual(inside.prefix(37_800).map { loops ? $0 : 0 }))
    }

    @Test func rampedSoundKeepsItsPitchAndItsLevelAndIsSilentAtRest() throws {
        try here.sound("s.wav", "0.4*sin(2*PI*437*t)", seconds: 30)
        let speed = #"{"keyframes": [{"time": 0, "value": 0.3}, {"time": 11, "value": 3}, {"time": 12, "value": 0}]}"#
        let wave = try here.mix(#"{"type": "audio", "src": "s.wav", "speed": \#(speed), "duration": 13}"#).samples
        expectNear(
            [1.0, 5, 10.5].map { level(wave, hertz: 437, from: $0, to: $0 + 0.1) }, [0.4, 0.4, 0.4], within: 0.01)
        #expect(stride(from: 960, to: 560_000, by: 240).allSatisfy { Array(wave[$0..<$0 + 240]).peak > 0.27 })
        #expect(wave.largestStep < 0.03 && Array(wave[574_400...]).peak == 0)
    }

    @Test func rampedSoundStaysWithItsPictureAndARangeEqualsTheWhole() throws {
        try here.sound("s.wav", "0.4*sin(300*t*t)*between(t,18,30)", seconds: 40)
        // 18 seconds have gone by after 12.
        let layer = #"{"type": "audio", "src": "s.wav", "speed": {"from": 1, "to": 3, "duration": 24}, "duration": 15}"#
        let whole = try here.mix(layer).samples
        expectNear([Double(whole.firstIndex { abs($0) > 0.1 } ?? 0) / 48_000], [12], within: 0.02)
        #expect(try here.mix(layer, options: "--from 13 --to 14").samples == Array(whole[624_000..<672_000]))
    }

    @Test func numberedPicturesAreCachedByTheirContent() throws {
        try here.numbered("s%03d.png", frames: 6, options: "-start_number 998")
        try project(#""src": "s%03d.png", "numbered": {"fps": 24}"#)
        try here.run("bipack render p.json --cache kept -o a.mp4 && cp s998.png s1001.png")
        try here.run("bipack render p.json --cache kept -o b.mp4")
        #expect(try [here.numbers("a.mp4"), here.numbers("b.mp4")] == [[0, 1, 2, 3, 4, 5], [0, 1, 2, 0, 4, 5]])

        try here.ffmpeg("-i s998.png -s 32x32 s1002.png")
        #expect(
            try here.shell("bipack render p.json -o c.mp4").errors.contains(
                "s1002.png: is 32×32, and the first picture"))
    }

    @Test func lettersTakeAGradientAndKeepTheirStroke() throws {
        let paint =
            #"{"gradient": "linear", "angle": 90, "stops": [{"at": 0.5, "color": "red"}, {"at": 0.5, "color": "blue"}]}"#
        let text =
            #"{"type": "text", "text": "█", "fontSize": 60, "stroke": {"color": "lime", "width": 12}, "color": \#(paint)}"#
        try here.write("p.json", #"{"width": 160, "height": 160, "layers": [\#(text)]}"#)
        try here.run("bipack frame p.json -o f.png")
        let frame = try here.frames("f.png")[0]
        let colors = (0..<160).map { frame[$0, 80] }.filter { $0.contains(255) }
        #expect(
            colors.reduce(into: []) { $0 += $0.last == $1 ? [] : [$1] } == [
                [0, 255, 0], [255, 0, 0], [0, 0, 255], [0, 255, 0],
            ])
    }
}
