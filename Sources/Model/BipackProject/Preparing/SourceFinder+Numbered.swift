import BipackCore

/// Runs of numbered pictures, such as `shots/%04d.png`.
extension SourceFinder {
    /// From the lowest number that there is. It has the facts of its first picture, and a gap in it is an error.
    func numberedPictures(_ src: String, rate: FrameRate) throws -> Footage {
        let pattern = src.resolved(in: folder)
        guard let name = NumberedName(pattern) else {
            throw Problem.invalid(pattern, "has no place for a number", advice: "write it as in shots/%04d.png")
        }
        let numbers = try numbers(of: name)
        guard let first = numbers.first else {
            throw Problem.invalid(
                pattern, "no picture has such a name", advice: "it stands for \(name.path(of: 1)) and so on")
        }
        if let (before, _) = zip(numbers, numbers.dropFirst()).first(where: { $1 != $0 + 1 }) {
            throw Problem.invalid(
                name.path(of: before + 1), "is missing from the run, which goes on to \(numbers[numbers.count - 1])",
                advice: "add it, or number the pictures without a gap")
        }
        var facts = try footage(ofFile: name.path(of: first)).facts
        guard facts.frames.count == 1 else { throw Problem.invalid(name.path(of: first), "is not a still picture") }
        facts.kind = .video
        facts.frames = FrameTimes(count: numbers.count, rate: rate)
        let paths = numbers.map(name.path)
        files.formUnion(paths)
        return Footage(file: paths[0], facts: facts, numberedFiles: paths)
    }

    /// The facts of a file that is not given as a run, with a hint if it looks like one.
    func facts(ofSingle file: String) throws -> MediaFacts {
        do {
            return try facts(of: file)
        } catch {
            guard let name = NumberedName(file), try !numbers(of: name).isEmpty else {
                throw error
            }
            throw Problem.invalid(
                file, "is a run of numbered pictures", advice: #"use a video layer with "numbered": {"fps": 24}"#)
        }
    }

    private func numbers(of name: NumberedName) throws -> [Int] {
        try name.numbers(among: entries(ofFolder: name.folder))
    }
}
