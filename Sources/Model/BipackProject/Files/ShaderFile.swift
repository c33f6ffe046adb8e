import BipackCore
import BipackPlan

/// Parses a GLSL file far enough to find its uniforms, and rewrites it so that it can be included in Bipack's own
/// shader.
///
/// Only a compiler checks the code. Every line stays where it is, so that its messages fit the file.
struct ShaderFile {
    private typealias Span = Range<Int>

    private var shader: Shader
    /// With blanks for the comments.
    private var code: [UInt8]
    /// The text of each comment, without its delimiters.
    private var comments: [(start: Int, text: String)] = []
    private var replacements: [(span: Span, text: String)] = []
    private var macros: [Substring] = []

    static func shader(named name: String, bytes: [UInt8], role: Shader.Role) throws -> Shader {
        // Only a comment can hold anything but ASCII, so any encoding will do for those.
        let text = DecodedText(bytes).text.lines.joined(separator: "\n")
        var file = ShaderFile(shader: Shader(name: name, role: role), code: Array(text.utf8))
        try file.blankComments()
        try file.readTopLevel()
        return file.result
    }

    private var result: Shader {
        var shader = shader
        var done = 0
        for (span, replacement) in replacements.sorted(by: { $0.span.lowerBound < $1.span.lowerBound }) {
            guard span.lowerBound >= done else { continue }
            shader.code += text(done..<span.lowerBound) + replacement
            done = span.upperBound
        }
        shader.code += text(done..<code.count)
        shader.setup = macros.map { "#undef \($0)" } + shader.setup
        return shader
    }

    private mutating func blankComments() throws {
        var index = 0
        while index < code.count {
            let isLine = code[index...].starts(with: "//".utf8)
            guard isLine || code[index...].starts(with: "/*".utf8) else {
                guard code[index] < 128, code[index] > 0 else {
                    throw problem(at: index, "has a sign that is not GLSL")
                }
                index += 1
                continue
            }
            let close = code[(index + 2)...].firstRange(of: (isLine ? "\n" : "*/").utf8)
            guard isLine || close != nil else { throw problem(at: index, "this comment has no end") }
            let end = close?.lowerBound ?? code.count
            comments.append((index, text(index + 2..<end)))
            for place in index..<(isLine ? end : end + 2) where code[place] != .newline {
                code[place] = .space
            }
            index = end
        }
    }

    private mutating func readTopLevel() throws {
        var index = 0
        var start = 0
        var depth = 0
        while index < code.count {
            switch Unicode.Scalar(code[index]) {
            case "#":
                let end = code.indices[index...].first { code[$0] == .newline && code[$0 - 1] != .backslash }
                readDirective(index..<(end ?? code.count))
                index = end ?? code.count
                start = index
            case "{": depth += 1
            case "}":
                depth = depth - 1
                start = index + 1
            case ";" where depth == 0:
                try readStatement(start..<index)
                start = index + 1
            default: break
            }
            index += 1
        }
    }

    private mutating func readDirective(_ span: Span) {
        let words = text(span).dropFirst().split(whereSeparator: \.isWhitespace)
        switch words.first?.prefix(while: \.isLetter) {
        case "version": shader.version = words.dropFirst().joined(separator: " ")
        case "extension": shader.extensions.append(text(span))
        case "define":
            let name = words.dropFirst().first?.prefix(while: \.isInName) ?? ""
            macros += name.hasPrefix("GL_") || name.hasPrefix("__") ? [] : [name]
            fallthrough
        // Preprocessor conditions are repeated in the setup code, so that a global is assigned only where it is
        // declared.
        case "undef", "if", "ifdef", "ifndef", "elif", "else", "endif": return shader.setup.append(text(span))
        default: return
        }
        replacements.append((span, lineBreaks(in: span)))
    }

    private mutating func readStatement(_ span: Span) throws {
        var words = self.words(in: span)[...]
        let isUniform = words.first.map(text) == "uniform"
        words = words.drop { ["uniform", "lowp", "mediump", "highp"].contains(text($0)) }
        guard let type = words.popFirst(), let name = words.first else { return }
        let rest = name.lowerBound..<span.upperBound
        if isUniform {
            try readUniforms(parts(of: rest), type: text(type), statement: span)
        } else if text(type) != "const", code[rest].contains(.equals),
            !code[type.upperBound..<span.upperBound].prefix(while: { $0 != .equals }).contains(.bracket)
        {
            deferValues(of: rest)
        }
    }

    /// Browsers let a global's value depend on uniforms, and GLSL ES does not. So it is given in a function instead.
    private mutating func deferValues(of declarators: Span) {
        let names = parts(of: declarators).compactMap { words(in: $0).first.map(text) }
        let function = "bipack_setup\(shader.setup.count)"
        let body = "\(names.joined(separator: ", ")); void \(function)() { \(text(declarators)); }"
        replacements.append((declarators.lowerBound..<declarators.upperBound + 1, body))
        shader.setup.append(function + "();")
    }

    private mutating func readUniforms(_ parts: [Span], type: String, statement: Span) throws {
        let names = parts.map { text($0).trimmed }.map(String.init)
        guard !names.allSatisfy(shader.role.builtInUniforms.contains) else {
            return replacements.append((statement.lowerBound..<statement.upperBound + 1, lineBreaks(in: statement)))
        }
        let lineEnd = code[statement.upperBound...].firstIndex(of: .newline) ?? code.count
        let isLast = words(in: statement.upperBound..<lineEnd).isEmpty
        let shared = isLast ? stated(in: statement.upperBound..<lineEnd) : nil
        for (name, part) in zip(names, parts) {
            guard var uniform = Shader.Uniform(name, type: type) else { continue }
            if uniform.kind != .picture, let written = stated(in: part) ?? shared {
                guard uniform.read(default: written) else {
                    let advice = "write it as in // = 0.5 or // = vec2(1.0, 0.0)"
                    throw problem(at: part.lowerBound, "the default of \(name) cannot be read", advice: advice)
                }
            }
            shader.uniforms.append(uniform)
        }
    }

    /// What follows the `=` of a comment that begins with one.
    private func stated(in span: Span) -> Substring? {
        let inside = comments.dropFirst(comments.countOfLeading { $0.start < span.lowerBound })
        return inside.prefix { $0.start < span.upperBound }.map(\.text.trimmed).first { $0.first == "=" }?.dropFirst()
    }

    /// Between the commas that are in no brackets.
    private func parts(of span: Span) -> [Span] {
        var depth = 0
        let pieces = code[span].split { byte in
            depth += byte == UInt8(ascii: "(") ? 1 : byte == UInt8(ascii: ")") ? -1 : 0
            return depth == 0 && byte == UInt8(ascii: ",")
        }
        return pieces.map(\.indices)
    }

    private func words(in span: Span) -> [Span] {
        code[span].split { !Character(Unicode.Scalar($0)).isInName }.map(\.indices)
    }

    private func text(_ span: Span) -> String { String(decoding: code[span], as: UTF8.self) }
    private func lineBreaks(in span: Span) -> String { text(span).filter(\.isNewline) }

    private func problem(at index: Int, _ cause: String, advice: String? = nil) -> Problem {
        .invalid("\(shader.name):\(code[..<index].count { $0 == .newline } + 1)", cause, advice: advice)
    }
}

extension Shader.Uniform {
    /// Fails for a matrix, an array or a structure, which a project cannot set.
    fileprivate init?(_ name: String, type: String) {
        let kinds: [Substring: Kind] = [
            "float": .float, "vec": .float, "int": .int, "ivec": .int, "bool": .bool, "bvec": .bool,
        ]
        let stem = type.prefix(while: \.isLetter)
        let count = stem.hasSuffix("vec") ? Int(type.dropFirst(stem.count)) ?? 0 : 1
        guard let kind = type == "sampler2D" ? .picture : kinds[stem], (1...4).contains(count),
            name.allSatisfy(\.isInName)
        else { return nil }
        self.init(name: name, kind: kind, count: count)
    }

    /// Takes `0.5`, `true` or `vec2(1., 0.)`, after which words may follow.
    fileprivate mutating func read(default written: Substring) -> Bool {
        let text = written.prefix { $0 != ";" }.trimmed
        let isCall = text.drop(while: \.isInName).trimmed.first == "(" && text.first?.isLetter == true
        let list = isCall ? text.drop { $0 != "(" }.dropFirst().prefix { $0 != ")" } : text.prefix { !$0.isWhitespace }
        let rest = text[list.endIndex...].dropFirst().trimmed
        let parts = list.split(separator: ",").map(\.trimmed)
        let numbers = parts.compactMap { ["true": 1, "false": 0][$0] ?? Double($0) }.filter { abs($0) <= 1e30 }
        let isSum = rest.first.map { "+-*/".contains($0) } == true && rest.dropFirst().trimmed.first?.isNumber == true
        guard numbers.count == parts.count, numbers.count == 1 || numbers.count == count, !isSum else { return false }
        for index in 0..<count {
            value[index] = numbers[numbers.count == 1 ? 0 : index]
        }
        return true
    }
}

extension Character {
    fileprivate var isInName: Bool { isLetter || isNumber || self == "_" }
}

extension UInt8 {
    fileprivate static let newline = UInt8(ascii: "\n")
    fileprivate static let space = UInt8(ascii: " ")
    fileprivate static let equals = UInt8(ascii: "=")
    fileprivate static let bracket = UInt8(ascii: "[")
    fileprivate static let backslash = UInt8(ascii: "\\")
}
