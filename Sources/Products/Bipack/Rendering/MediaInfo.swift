import BipackCore
import BipackEngine
import FoundationEssentials

/// How a media file will be read. What does not apply to it is nil.
public struct MediaInfo: Sendable {
    package let facts: MediaFacts

    /// Scans a file.
    public init(of url: URL, in context: RenderContext = RenderContext()) async throws {
        facts = try await context.perform { try $0.resources.facts(of: url.filePath) }
    }

    package init(_ facts: MediaFacts) { self.facts = facts }

    /// Upright, in square pixels.
    public var width: Int? { facts.picture?.size.width }
    /// Upright, in square pixels.
    public var height: Int? { facts.picture?.size.height }
    /// Frames a second. A variable rate counts as the usual rate nearest to it.
    public var frameRate: Double? { frames?.rate.perSecond.double }
    /// The frames of a video or an animated picture.
    public var frameCount: Int? { frames?.count }
    /// In seconds: of its pictures or, if it has none, of its sound.
    public var duration: Double? { (facts.picture == nil ? facts.sound?.end : frames?.duration)?.double }
    /// Whether it has sound that can be decoded.
    public var hasAudio: Bool { facts.sound != nil }
    /// Whether its pictures may be transparent.
    public var hasAlpha: Bool? { facts.picture?.format.hasAlpha }

    private var frames: FrameTimes? { facts.picture?.kind == .still ? nil : facts.picture?.frames }
}
