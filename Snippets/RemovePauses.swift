// Cuts the pauses out of a talk, adds its words as a subtitle track, and copies all the video that it can.
// Usage: RemovePauses VIDEO TRANSCRIPT OUTPUT
import Bipack
import Foundation

let arguments = CommandLine.arguments.dropFirst()
guard arguments.count == 3 else {
    print("usage: RemovePauses VIDEO TRANSCRIPT OUTPUT")
    exit(2)
}
let (video, transcript, output) = (arguments[1], arguments[2], arguments[3])

do {
    let talk = Project {
        LayerSequence { Video(video) }
        Subtitles(transcript).follow(video).maxWords(7).asTrack()
    }.colorSpace(.source)
    let pauses = try SpokenWords(contentsOf: URL(filePath: transcript)).pauses(longerThan: 0.5)
    let tight = try await talk.applying(.remove(pauses), media: talk.prepare().info.media)

    var settings = ExportSettings()
    settings.copiesUntouched = true
    let report = try await tight.exportWithReport(to: URL(filePath: output), settings: settings)
    print("pauses removed: \(pauses.count), frames copied: \(report.copiedFrames), encoded: \(report.encodedFrames)")
} catch {
    print(error)
    exit(1)
}
