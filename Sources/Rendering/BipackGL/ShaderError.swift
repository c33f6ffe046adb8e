import BipackCore
import BipackPlan

/// The first error in a compiler's log.
struct ShaderError {
    /// In the user's file.
    let line: Int?
    private let cause: String

    /// Drivers write `0:3(10): error: …`, `0(3) : error C1008: …` or `ERROR: 0:3: …`.
    init(in log: String, linesBefore: Int) {
        let first = log.lines.first { $0.lowercased().contains("error") } ?? log.lines[0]
        let place = first.trimmingPrefix("ERROR: ")
        let number =
            place.hasPrefix("0:") || place.hasPrefix("0(") ? Int(place.dropFirst(2).prefix(while: \.isNumber)) : nil
        let words = place.drop { !$0.isLetter && !"`'\"".contains($0) }
        let isLabelled = words.hasPrefix("error") || words.hasPrefix("preprocessor error")
        line = number.map { $0 - linesBefore }
        cause = String((isLabelled ? words.drop { $0 != ":" }.dropFirst() : words).trimmed)
    }

    func problem(in shader: Shader) -> Problem {
        if let line, (1...shader.code.lines.count).contains(line) { return .invalid("\(shader.name):\(line)", cause) }
        return .invalid(
            shader.name, cause, advice: "a shader \(shader.role) defines vec4 \(shader.role)(vec2 uv), and no main")
    }
}
