import BipackCore
import BipackPlan

/// A text, and the frames that it shows in.
struct TextPage: Sendable {
    var frames: Range<Int>
    var block: TextBlock
    /// Each with the first frame in which it is spoken, in that order.
    let words: [(range: Range<Int>, frame: Int)]
    /// Nil until it has been measured.
    var metrics: TextMetrics?
    var reveal: PreparedReveal?
}

/// What a text layer or a subtitles layer shows over time.
struct PreparedText: Sendable {
    let measurer: any TextMeasurer
    /// In pixels.
    let letterSpacing: Varying<Double>
    /// In order, and never two at once.
    var pages: [TextPage] = []
    /// Without one, the letters have their block's colour.
    var paint: Varying<PreparedPaint>?
    var highlight: Highlight?

    /// Measured, and with the spacing of that time.
    func page(inFrame frame: Int, at time: Rational) -> TextPage? {
        guard var page = pages.dropFirst(pages.countOfLeading { $0.frames.upperBound <= frame }).first,
            page.frames.contains(frame)
        else { return nil }
        if page.metrics == nil || !letterSpacing.isConstant {
            page.block.letterSpacing = letterSpacing.value(at: time)
            page.metrics = try? measurer.metrics(of: page.block)
        }
        return page
    }

    /// - Parameters:
    ///   - drawn: The pixels of the text's box.
    ///   - mostReach: How far beyond that box letters are drawn at most.
    func picture(drawn: PixelSize, mostReach: Size, at context: PlanningContext) -> SourcePicture? {
        guard let page = page(inFrame: context.frame, at: context.time), let size = page.metrics?.size else {
            return nil
        }
        let box = Rect(size: size)
        var block = page.block
        let reached = accent(&block, of: page, at: context).intersection(box.grown(by: mostReach))
        guard !reached.isEmpty, !box.grown(by: 1e-6).contains(reached) else {
            return SourcePicture(content(of: block, in: box, drawn: drawn, at: context.time), resolution: drawn)
        }
        // The larger picture keeps the pixels of the box, so that no letter moves when it is no longer needed.
        let toPixels = Transform(scale: drawn.size / size)
        let area = PixelRect(covering: toPixels.bounds(of: box.union(reached))).grown(by: 3)
        let extent = toPixels.inverse.bounds(of: area.rect)
        let isTooLarge = area.size.size.x * area.size.size.y > PreparedLayer.mostDrawnPixels
        let pixels = isTooLarge ? PreparedLayer.drawnSize(of: extent.size, density: context.density) : area.size
        block.accents.extent = extent
        let inner = SourcePicture(content(of: block, in: box, drawn: pixels, at: context.time), resolution: pixels)
        return SourcePicture(inner.source, covering: extent, around: size, resolution: drawn)
    }

    /// Gives the block the accents of this instant.
    ///
    /// - Returns: What the pieces cover.
    private func accent(_ block: inout TextBlock, of page: TextPage, at context: PlanningContext) -> Rect {
        let spoken = page.words.prefix(page.words.countOfLeading { $0.frame <= context.frame }).map(\.range)
        let lit = highlight?.keeps == true ? spoken.sorted { $0.lowerBound < $1.lowerBound } : spoken.suffix(1)
        if let color = highlight?.color, let first = lit.first, let last = lit.last {
            block.accents.tint = TextAccents.Tint(color, in: first.joined(with: last))
        }
        let places = { TextPlaces(clusters: (try? measurer.clusters(of: page.block)) ?? []) }
        let pieces =
            page.reveal?.pieces(at: context.time, places: places) ?? highlight?.pieces(for: lit, places: places)
        block.accents.pieces = pieces?.map(\.piece) ?? []
        let covered = pieces?.compactMap { $0.bounds(strokeWidth: page.block.strokeWidth) }
        return covered.flatMap(Rect.init(joining:)) ?? Rect(size: .zero)
    }

    private func content(of block: TextBlock, in box: Rect, drawn: PixelSize, at time: Rational) -> SourcePlan.Content {
        func frame(of part: TextBlock.Part) -> SourceFrame {
            var block = block
            block.part = part
            return SourceFrame(.text(block), drawnSize: drawn, isStill: true, hasAlpha: true)
        }
        guard let paint = paint?.value(at: time) else { return .frame(frame(of: .whole)) }
        let letters = Painting.Coat(paint.paint(over: box), .alpha(of: frame(of: .letters)))
        return .painting(Painting(in: block.accents.extent ?? box, base: frame(of: .rest), coats: [letters]))
    }
}
