import Foundation
import Testing

@Suite struct RangeTests {
    @Test(arguments: 0..<4)
    func aRangeIsTheSameFramesOfTheWhole(seed: Int) throws {
        var random = Seeded(seed)
        let space = try Workspace()
        try space.ffmpeg("-f lavfi -i testsrc2=64x48:r=25:d=2 -g 7 -bf 2 a.ts -r 8 b.gif")
        let layers = (0..<3).map { _ in
            let source = random.pick([
                #""video", "src": "a.ts", "speed": \#(random.pick([0.4, 1, 2.5]))"#, #""image", "src": "b.gif""#,
            ])
            let effect = random.pick(["shake", "blur", "vortex", "pointillize", "shadow"])
            return #"{"type": \#(source), "loop": true, "start": "\#(random.int(0...20))f", "opacity": 0.7,"#
                + #" "rotation": {"from": 0, "to": \#(random.int(-90...90))}, "effects": [{"type": "\#(effect)"}]}"#
        }
        try space.write(
            "p.json",
            #"{"width": 64, "height": 48, "fps": 30, "duration": 2, "layers": [\#(layers.joined(separator: ","))]}"#)
        let frames = { (options: String) in
            try space.run("bipack render p.json \(options) -o -").data.split(separator: "FRAME\n".utf8).dropFirst()
        }
        let first = random.int(1...50)
        let end = random.int(first + 1...60)
        let whole = try frames("--threads 3")
        let part = try frames("--threads 1 --from \(first)f --to \(end)f")
        #expect(whole.count == 60)
        #expect(part.elementsEqual(whole.dropFirst(first).prefix(end - first)))
    }
}
