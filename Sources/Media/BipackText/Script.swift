import BipackCore
import CASS
import CDrawing

/// An ASS or SSA file, which libass reads and draws. It is for one thread at a time.
final class Script {
    /// The overrides that change over an event's time: transforms, moves, fades and karaoke.
    private static let animations = ["t(", "t ", "mov", "fad", "k", "K"]
    /// How many earlier events are drawn again, at most, to find where those that collide were put.
    private static let mostReplayed = 16

    private(set) var events: [ScriptEvent] = []
    private(set) var fonts: [String] = []
    private let library: OpaquePointer
    private let track: UnsafeMutablePointer<ASS_Track>
    private let renderer: OpaquePointer
    /// The times of the events that make room for each other, by their starts.
    private var stacked: [Range<Int>] = []
    private var replayed: (starts: [Int], size: PixelSize, canvas: PixelSize)?

    init(named name: String, text: String, warnings: Warnings) throws {
        guard let library = ass_library_init() else { throw Problem.outOfMemory }
        ass_set_message_cb(library, { _, _, _, _ in }, nil)
        ass_set_extract_fonts(library, 1)
        let lines = text.replacing("\0", with: "").lines.map(Self.withPlainBlanks).map(Self.withHundredths)
        var bytes = Array((lines.joined(separator: "\n") + "\n").utf8CString)
        guard let track = ass_read_memory(library, &bytes, bytes.count - 1, nil) else {
            ass_library_done(library)
            throw Problem.invalid(name, "cannot be read as ASS or SSA", advice: "it needs a ScriptType and [Events]")
        }
        guard let renderer = ass_renderer_init(library) else { throw Problem.outOfMemory }
        ass_set_fonts(renderer, nil, "sans-serif", Int32(ASS_FONTPROVIDER_AUTODETECT.rawValue), nil, 1)
        self.library = library
        self.renderer = renderer
        self.track = track
        events = UnsafeBufferPointer(start: track.pointee.events, count: Int(track.pointee.n_events)).map(Self.event)
        fonts = lines.contains("[Fonts]") ? [] : Self.fonts(of: track.pointee)
        stacked = events.filter { !$0.text.contains("\\pos") && !$0.text.contains("\\move") }.map(\.milliseconds)
            .sorted { $0.lowerBound < $1.lowerBound }
        let unread =
            lines.count { $0.prefix(9).lowercased() == "dialogue:" } - events.count { !$0.milliseconds.isEmpty }
        if unread > 0 {
            warnings.add(
                name, "\(unread) of its Dialogue lines cannot be read or last no time, and are left out",
                advice: "write them as in Dialogue: 0,0:00:01.00,0:00:02.50,… under [Events] and its Format")
        }
    }

    deinit {
        ass_renderer_done(renderer)
        ass_free_track(track)
        ass_library_done(library)
    }

    /// The coverage of each outline, shadow and letter, from the bottom up. They are valid until the next call.
    func images(of frame: ScriptFrame) -> [ASS_Image] {
        let time = frame.milliseconds
        let size = frame.pixels
        let canvas = frame.canvas
        let starts = startsOfCollisions(upTo: time)
        if replayed.map({ $0 != (starts, size, canvas) }) ?? true {
            // libass remembers where it has put each event until the frame's size changes. Drawing each start again
            // makes a frame the same in whatever order frames are asked for.
            ass_set_frame_size(renderer, Int32(size.width + 1), Int32(size.height))
            ass_set_frame_size(renderer, Int32(size.width), Int32(size.height))
            ass_set_storage_size(renderer, Int32(canvas.width), Int32(canvas.height))
            for start in starts {
                ass_render_frame(renderer, track, Int64(start), nil)
            }
            replayed = (starts, size, canvas)
        }
        guard let first = ass_render_frame(renderer, track, Int64(time), nil)?.pointee else { return [] }
        return sequence(first: first) { $0.next?.pointee }.filter { $0.w > 0 && $0.h > 0 }
    }

    /// Of the events that show at a time, and of those that showed when they began, and so on.
    private func startsOfCollisions(upTo time: Int) -> [Int] {
        var starts: [Int] = []
        for span in stacked.prefix(stacked.countOfLeading { $0.lowerBound <= time }).reversed()
        where span.upperBound > starts.last ?? time && span.lowerBound != starts.last {
            starts.append(span.lowerBound)
        }
        return starts.prefix(Self.mostReplayed).reversed()
    }

    /// A script that was copied from a web page has no-break spaces, at which libass would misread all but the dialogue's
    /// own text.
    private static func withPlainBlanks(_ line: Substring) -> String {
        let line = String(line.trimmed)
        return line.replacing("\u{A0}", with: " ", maxReplacements: line.hasPrefix("Dialogue: ") ? 0 : .max)
    }

    /// libass takes the digits after a time's point as hundredths, however many there are.
    private static func withHundredths(_ line: String) -> String {
        guard line.hasPrefix("Dialogue:") else { return line }
        let fields = line.split(separator: ",", maxSplits: 3, omittingEmptySubsequences: false).enumerated().map {
            index, field in
            let parts = field.trimmed.split(separator: ".")
            let isTime = index < 3 && parts.count == 2 && parts[0].contains(":") && parts[1].allSatisfy(\.isNumber)
            return isTime ? parts[0] + "." + (parts[1] + "0").prefix(2) : field
        }
        return fields.joined(separator: ",")
    }

    private static func fonts(of track: ASS_Track) -> [String] {
        let used = Set(UnsafeBufferPointer(start: track.events, count: Int(track.n_events)).map { Int($0.Style) })
        let names = used.filter((0..<Int(track.n_styles)).contains).compactMap { track.styles[$0].FontName }
        // An @ asks for the font's vertical forms.
        return Set(names.map { String(String(cString: $0).trimmingPrefix("@")) }).sorted()
    }

    private static func event(_ event: ASS_Event) -> ScriptEvent {
        let text = event.Text.map { String(cString: $0) } ?? ""
        let effect = event.Effect.map { String(cString: $0) } ?? ""
        let isAnimated = text.split(separator: "\\", omittingEmptySubsequences: false).dropFirst().contains { tag in
            animations.contains(where: tag.trimmed.hasPrefix)
        }
        let limit = -Int64(Int32.max)...Int64(Int32.max)
        let start = Int(event.Start.clamped(to: limit))
        return ScriptEvent(
            milliseconds: start..<start + max(0, Int(event.Duration.clamped(to: limit))), text: text,
            isAnimated: isAnimated || effect.hasPrefix("Banner") || effect.hasPrefix("Scroll"))
    }
}
