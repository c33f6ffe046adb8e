import BipackCore
import BipackEngine
import BipackPlan
import BipackProject
import BipackText
import Testing

@Suite struct TextTests {
    private static let warnings = Warnings()
    private static let resources = JobResources(warnings: warnings)
    private static let typesetter = Typesetter(warnings: Warnings())

    /// The text's own box, with the keys of a layer on a canvas of 640×400.
    private func drawn(_ text: String, _ keys: String = #""fontSize": 40"#) throws -> Picture {
        let json = try JSON(
            parsing:
                #"{"width": 640, "height": 400, "layers": [{"type": "text", "text": \#(JSON.string(text)), \#(keys)}]}"#
        )
        let environment = RenderEnvironment(resources: Self.resources, code: CustomCode(), threads: 1)
        let frame = try #require(
            Document(json).prepare(in: environment).timeline.plan(ofFrame: 0).sourceFrames.first)
        guard case .text(let block) = frame.source else { throw Problem.failed(nil, "no text") }
        return try Self.typesetter.picture(of: block, pixels: #require(frame.drawnSize))
    }

    @Test func textIsNeverMarkup() throws {
        #expect(try drawn("<b>I</b>&amp;").size.width > 8 * drawn("I").size.width)
    }

    @Test func arabicIsJoinedAndRunsFromTheRight() throws {
        let word = try drawn("سلم")
        let apart = try drawn("س\u{200C}ل\u{200C}م")
        #expect(word.size.width < apart.size.width - 15)
        // The tall letter is the first, so the ink at the top is at the right.
        let picture = try drawn("لسسس")
        #expect(
            try #require(picture.row(picture.brightBox[1] + 1).firstIndex { $0 > 127 }) > picture.size.width * 3 / 4)
    }

    @Test func everyScriptHasAFontAndEmojiHaveColour() throws {
        #expect(try drawn("नमस्ते 你好").mass.area > 500)
        #expect(!Self.warnings.all.contains { $0.cause.contains("boxes") })
        let face = try drawn("😀")
        #expect(zip(face.samples(plane: 0), face.samples(plane: 2)).contains { $0 - $1 > 150 })
    }

    @Test(arguments: [
        #""italic": true, "font": "Noto Serif""#, #""stroke": {"color": "white", "width": 9}"#, #""lineHeight": 0.5"#,
    ])
    func noInkIsCutOff(keys: String) throws {
        let tight = try drawn("ƒǺ\nj̤f", #""fontSize": 80, \#(keys)"#)
        let roomy = try drawn("ƒǺ\nj̤f", #""fontSize": 80, "padding": 30, \#(keys)"#)
        #expect(roomy.size == PixelSize(tight.size.width + 60, tight.size.height + 60))
        expectNear([tight.mass.area], [roomy.mass.area], within: 2)
    }

    @Test func longTextWrapsOrShrinks() throws {
        let words = String(repeating: "a rather long name ", count: 3)
        let wrapped = try drawn(words, #""fontSize": 40, "maxWidth": 400"#)
        let shrunk = try drawn(words, #""fontSize": 40, "maxWidth": "62.5%", "maxLines": 1"#)
        #expect(wrapped.size.width <= 402 && wrapped.size.height > 120)
        #expect((380...402).contains(shrunk.size.width) && shrunk.size.height < 30)
    }

    @Test(arguments: ["I\n          ", "ا\n          "])
    func alignmentIsLiteralInEitherDirection(text: String) throws {
        let places = try ["left", "center", "right"].map {
            try drawn(text.replacing(" ", with: "\u{A0}") + text.prefix(1), #""fontSize": 40, "align": "\#($0)""#)
        }
        .map { picture in picture.row(picture.brightBox[1] + 3).firstIndex { $0 > 127 } ?? -1 }
        #expect(places[0] + 30 < places[1] && places[1] + 30 < places[2])
    }

    @Test func linesOfBothDirectionsShareOneTightBox() throws {
        #expect(try drawn("ab\nשלום", #""fontSize": 16, "align": "left""#).size.width < 60)
    }

    @Test func aWordShrinksBeforeItBreaks() throws {
        #expect(try drawn("Supercalifragilistic", #""fontSize": 40, "maxWidth": 180, "maxLines": 2"#).size.height < 40)
    }

    @Test func aBrokenWordGainsNoHyphen() throws {
        let broken = try drawn("HHHHHHHH", #""fontSize": 40, "maxWidth": 140"#)
        #expect(broken.size.height > 80)
        expectNear([broken.mass.area], [try drawn("HHHHHHHH").mass.area], within: 12)
    }

    @Test(arguments: [("HELLO", "שלום."), ("שלום", "HELLO.")])
    func eachParagraphHasItsOwnDirection(first: String, second: String) throws {
        let keys = #""fontSize": 40, "align": "left""#
        let lastInk = { (picture: Picture) in
            (8...14).flatMap { picture.row(picture.brightBox[3] - $0) }.map { $0 > 127 }
        }
        let below = { (line: String) in lastInk(try drawn("\(line.prefix(1))\n\(second)", keys)) }
        #expect(try zip(below(first), below(second)).count { $0 != $1 } < 20)
    }

    @Test func aStrokeStaysOutsideHollowLetters() throws {
        let keys = #""fontSize": 80, "weight": 700, "color": "transparent", "stroke": {"color": "white", "width": 4}"#
        let hollow = try drawn("I", keys)
        let solid = try drawn("I", #""fontSize": 80, "weight": 700, "stroke": {"color": "black", "width": 4}"#)
        let inside = zip(solid.samples(plane: 0), hollow.samples(plane: 3)).filter { $0.0 == 255 }
        #expect(inside.count > 300 && inside.allSatisfy { $0.1 < 16 })
    }

    @Test func aRollOfCreditsKeepsEveryPixel() throws {
        let roll = try drawn(String(repeating: "I\n", count: 700) + "I")
        #expect(
            roll.size.height > 33_000
                && (roll.size.height - 40..<roll.size.height).contains { roll.row($0).contains(255) })
    }

    @Test func styleKeysShow() throws {
        #expect(try drawn("Hi", #""weight": 700"#).mass.area > 1.3 * drawn("Hi", #""weight": 400"#).mass.area)
        #expect(
            try drawn("a\nb", #""lineHeight": 2"#).size.height > drawn("a\nb", #""lineHeight": 1"#).size.height + 15)
        let boxed = try drawn("█", #""fontSize": 40, "color": "red", "background": "blue", "padding": [9, 4]"#)
        #expect(
            boxed[0, 0] == [0, 0, 255, 255] && boxed[boxed.size.width / 2, boxed.size.height / 2] == [255, 0, 0, 255])
    }

    @Test func aFontFileIsUsedAsItIs() throws {
        let file = try Workspace().run("fc-match -f '%{file}' 'DejaVu Serif:bold'").text
        #expect(
            try drawn("Font", #""font": "\#(file)""#).allSamples
                == drawn("Font", #""font": "DejaVu Serif", "weight": 700"#).allSamples)
    }

    @Test func aMissingFontNamesItsSubstitute() throws {
        _ = try drawn("a", #""font": "Nonesuch Grotesk""#)
        #expect(
            Self.warnings.all.contains { $0.cause.contains(/"Nonesuch Grotesk" is not installed, and \w+.* is used/) })
        #expect(
            problems { try drawn("a", #""font": "gone.ttf""#) }.first?.hasPrefix(
                "layers[0].font: gone.ttf: no such file") == true)
    }
}
