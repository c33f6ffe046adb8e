import BipackCore

/// Follows the tags of a cue, and so knows the style of the letters after them.
struct CueStyle {
    /// Deeper tags are not obeyed.
    private static let mostOpenTags = 32

    /// Its range means nothing.
    private(set) var current = TextBlock.Span(0..<0)
    private(set) var place: CuePlace?
    /// As in ASS, only the first alignment counts.
    private var isAligned = false
    /// Each with the colour that it has replaced.
    private var openTags: [(name: Substring, color: Color?)] = []

    /// What is inside `<i>`, `</b>`, `<font color="red">` or `<c.yellow>`, in lower case.
    mutating func follow(tag: Substring, named name: Substring) {
        let closes = name.hasPrefix("/")
        let kind = name.trimmingPrefix("/")
        set(["em": "i", "strong": "b"][kind] ?? kind, to: !closes)
        if closes, let index = openTags.lastIndex(where: { $0.name == kind }) {
            current.color = openTags.remove(at: index).color
        } else if !closes, ["font", "c", "span"].contains(kind), openTags.count < Self.mostOpenTags {
            openTags.append((kind, current.color))
            current.color = Self.color(in: tag) ?? current.color
        }
    }

    /// What is inside `{\an8\i1}`, or one of the older forms `{i}`, `{/i}`, `{y:i}` and `{c:$0000ff}`, in lower case.
    mutating func follow(overrides: Substring) {
        if overrides.hasPrefix("\\") {
            for override in overrides.split(separator: "\\") {
                follow(override: override.trimmed)
            }
        } else if overrides.hasPrefix("y:") {
            let letters = overrides.dropFirst(2)
            for name in letters.allSatisfy("ibus, ".contains) ? letters : "" {
                set(String(name)[...], to: true)
            }
        } else if overrides.hasPrefix("c:") {
            current.color = Self.color(blueFirst: overrides.dropFirst(2))
        } else {
            set(overrides.trimmingPrefix("/"), to: !overrides.hasPrefix("/"))
        }
    }

    private mutating func follow(override: Substring) {
        let name = override.trimmingPrefix("1").prefix(while: \.isLetter)
        let value = override[name.endIndex...]
        var moved = place ?? CuePlace()
        switch (name, Int(value)) {
        case ("an", let key?) where (1...9).contains(key) && !isAligned:
            moved.align(toKey: key)
        case ("a", let old?) where (1...11).contains(old) && old % 4 != 0 && !isAligned:
            moved.align(toKey: old % 4 + [0, 6, 3][old / 4])
        case ("pos", _):
            let numbers = value.split { "(,)".contains($0) }.compactMap { Rational(decimal: $0.trimmed)?.double }
            if numbers.count == 2 { moved.move(toScriptPoint: Point(numbers[0], numbers[1])) }
        case ("c", _):
            current.color = Self.color(blueFirst: value)
        case ("r", _):
            current = TextBlock.Span(0..<0)
        case (_, let number):
            set(name, to: number ?? 0 > 0)
        }
        isAligned = isAligned || name == "an" || name == "a"
        place = moved == CuePlace() ? nil : moved
    }

    private mutating func set(_ name: Substring, to isOn: Bool) {
        switch name {
        case "i": current.isItalic = isOn ? true : nil
        case "b": current.weight = isOn ? 700 : nil
        case "u": current.isUnderlined = isOn
        default: break
        }
    }

    /// From a `color`, whose `#` is often left out, or from one of WebVTT's classes.
    private static func color(in tag: Substring) -> Color? {
        let words = tag.split { " \t=\"':;".contains($0) }
        guard let value = words.drop(while: { $0 != "color" }).dropFirst().first.map(String.init) else {
            return words.first?.split(separator: ".").dropFirst().compactMap { Color(text: String($0)) }.last
        }
        return Color(text: value) ?? Color(text: "#" + value)
    }

    private static func color(blueFirst text: Substring) -> Color? {
        UInt32(text.filter(\.isHexDigit).suffix(6), radix: 16).map { Color(hex: $0.byteSwapped >> 8) }
    }
}
