import BipackCore
import CDrawing

/// The stroke of the last caption that was drawn. It costs the most, and stays the same while one word after another is
/// tinted.
final class StrokeCache {
    fileprivate var last: (block: TextBlock, pixels: PixelSize, image: CairoImage)?
}

/// Draws a text with Cairo: the backgrounds, then the stroke, then the letters.
struct TextPainter {
    private typealias Piece = (look: TextAccents.Piece, letters: Letters)

    /// A wider blur is taken on fewer pixels.
    private static let widestBlur = 2.5
    /// Of a piece's background, as a share of its height.
    private static let cornerRadius = 0.2

    private let block: TextBlock
    private let pixels: PixelSize
    private let strokes: StrokeCache
    private let box: Rect
    private let resting: Letters
    private let pieces: [Piece]
    /// From Pango's pixels to the box's, and from those to the picture's.
    private let toBox: Transform
    private let toPicture: Transform

    /// The box, or the extent of the block's accents, is stretched over the pixels.
    init(_ block: TextBlock, laidOutAs text: TextLayout, pixels: PixelSize, strokes: StrokeCache) {
        let letters = Letters.all(of: block, in: text)
        self.block = block
        self.pixels = pixels
        self.strokes = strokes
        box = Rect(size: text.size)
        resting = letters[letters.count - 1]
        pieces = zip(block.accents.pieces, letters).filter { look, _ in
            look.opacity > 0 && look.transform.determinant > 1e-6
        }
        let extent = block.accents.extent ?? box
        let density = pixels.size / extent.size
        toBox = Transform(scale: Size(repeating: text.scale))
        toPicture = Transform(scale: density, move: (-extent.origin * density).withoutRoundingError)
    }

    /// The context's units are the picture's pixels.
    func draw(with cairo: OpaquePointer?) {
        guard block.part != .letters else { return paint(.fill, of: pieces, withResting: true, with: cairo) }
        if block.background.alpha > 0 {
            cairo.use(block.background)
            cairo.add(toPicture.bounds(of: box).withoutRoundingError)
            cairo_fill(cairo)
        }
        drawBackgroundsOfPieces(with: cairo)
        draw(pieces.filter { !$0.look.isInFront }, withResting: true, with: cairo)
        draw(pieces.filter(\.look.isInFront), withResting: false, with: cairo)
    }

    /// They are filled as one, so that two which overlap are no darker there.
    private func drawBackgroundsOfPieces(with cairo: OpaquePointer?) {
        for (look, letters) in pieces {
            guard let color = look.background else { continue }
            cairo.use(color)
            cairo.within(toPicture * look.transform * toBox) {
                for box in letters.boxes {
                    let padded = box.grown(by: [TextAccents.backgroundPadding * box.size.y, 0])
                    cairo.add(padded, cornerRadius: min(Self.cornerRadius * box.size.y, padded.size.x / 2))
                }
            }
        }
        cairo_fill(cairo)
    }

    private func draw(_ pieces: [Piece], withResting: Bool, with cairo: OpaquePointer?) {
        let paint = { self.paint($0, of: pieces, withResting: withResting, with: cairo) }
        guard block.strokeWidth > 0 else { return paint(.fill) }
        guard (withResting && !resting.isOpaque) || pieces.contains(where: { !$0.letters.isOpaque }) else {
            paint(.stroke)
            return paint(.fill)
        }
        // Letters that are not opaque replace the half of the stroke that lies inside them, and then show the background.
        cairo_push_group(cairo)
        paint(.stroke)
        cairo_set_operator(cairo, CAIRO_OPERATOR_DEST_OUT)
        paint(.shape)
        cairo_set_operator(cairo, CAIRO_OPERATOR_ADD)
        paint(.fill)
        cairo_pop_group_to_source(cairo)
        cairo_paint(cairo)
    }

    private func paint(_ coat: Letters.Coat, of pieces: [Piece], withResting: Bool, with cairo: OpaquePointer?) {
        if withResting { paintResting(coat, with: cairo) }
        for piece in pieces {
            if piece.look.transform.scale.max() > 1.001, piece.look.blur == 0 {
                paintEnlarged(coat, of: piece, with: cairo)
            } else {
                paintAsImage(coat, of: piece, with: cairo)
            }
        }
    }

    private func paintResting(_ coat: Letters.Coat, with cairo: OpaquePointer?) {
        func paint(with cairo: OpaquePointer?) {
            cairo.within(toPicture * toBox) { resting.paint(coat, with: cairo, betweenPixels: block.isSpacingAnimated) }
        }
        guard coat == .stroke, block.accents.tint != nil, block.accents.pieces.isEmpty,
            max(pixels.width, pixels.height) <= CairoImage.longestSide
        else { return paint(with: cairo) }
        if strokes.last?.block != block.asLaidOut || strokes.last?.pixels != pixels {
            strokes.last = (block.asLaidOut, pixels, CairoImage(PixelRect(size: pixels)))
            paint(with: strokes.last?.image.cairo)
        }
        strokes.last?.image.use(asSourceOf: cairo)
        cairo_paint(cairo)
    }

    private func paintEnlarged(_ coat: Letters.Coat, of piece: Piece, with cairo: OpaquePointer?) {
        let place = toPicture * piece.look.transform * toBox
        guard let bounds = piece.letters.bounds.map(place.bounds) else { return }
        cairo_save(cairo)
        defer { cairo_restore(cairo) }
        // Cairo's coordinates end at about eight million.
        cairo.add(PixelRect(covering: bounds.grown(by: 1).intersection(Rect(size: [4e6, 4e6]))).rect)
        cairo_clip(cairo)
        cairo_push_group(cairo)
        cairo_set_operator(cairo, CAIRO_OPERATOR_OVER)
        cairo.within(place) { piece.letters.paint(coat, with: cairo, betweenPixels: true) }
        cairo_pop_group_to_source(cairo)
        cairo_paint_with_alpha(cairo, piece.look.opacity)
    }

    /// The piece is drawn with the pixels that it will have at rest, and that image is moved. So it does not jump when
    /// it arrives.
    private func paintAsImage(_ coat: Letters.Coat, of piece: Piece, with cairo: OpaquePointer?) {
        guard let bounds = piece.letters.bounds.map((toPicture * toBox).bounds) else { return }
        let scale = piece.look.transform.scale.max()
        let blur = piece.look.blur * toPicture.scale.max() / scale
        let wanted = scale > 1.001 ? min(scale, 4) : 1
        // At rest it lies within the picture, so only an image that would be larger than that loses pixels.
        let room = min(2 * pixels.size.max(), Double(CairoImage.longestSide)) / bounds.size.max()
        let density = min(wanted, Self.widestBlur / max(blur, 1e-9), room)
        let toImage = Transform(scale: Size(repeating: density))
        let image = CairoImage(PixelRect(covering: toImage.bounds(of: bounds).grown(by: 3 * blur * density + 2)))
        image.cairo.within(toImage * toPicture * toBox) {
            piece.letters.paint(coat, with: image.cairo, betweenPixels: block.isSpacingAnimated || density != 1)
        }
        image.blur(deviation: blur * density)
        var place = toPicture * piece.look.transform * (toImage * toPicture).inverse
        place.origin = place.origin.withoutRoundingError
        cairo.within(place) {
            image.use(asSourceOf: cairo)
            cairo_paint_with_alpha(cairo, piece.look.opacity)
        }
    }
}
