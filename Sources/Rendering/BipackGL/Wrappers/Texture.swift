import BipackCore
import CGL

/// Row 0 is a picture's top. It goes back to its pool when it is released.
final class Texture {
    /// What a pool tells textures apart by.
    struct Kind: Hashable {
        let size: PixelSize
        let format: Format
        /// Whether whole floats stand in for halves.
        let isPrecise: Bool

        fileprivate var storedName: Int32 {
            switch format {
            case .half where isPrecise: GL_R32F
            case .fourHalves where isPrecise: GL_RGBA32F
            default: format.names.stored
            }
        }
    }

    enum Format: Hashable {
        case byte
        /// The low byte and the high, since ES has no 16-bit format that a float sampler reads.
        case word
        case fourBytes
        case half
        case fourHalves
        case fourFloats

        fileprivate var names: (stored: Int32, channels: Int32, type: Int32, bytes: Int) {
            switch self {
            case .byte: (GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1)
            case .word: (GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2)
            case .fourBytes: (GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4)
            case .half: (GL_R16F, GL_RED, GL_HALF_FLOAT, 2)
            case .fourHalves: (GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8)
            case .fourFloats: (GL_RGBA32F, GL_RGBA, GL_FLOAT, 16)
            }
        }
    }

    let name: GLuint
    private let kind: Kind
    private let pool: TexturePool

    init(name: GLuint, kind: Kind, pool: TexturePool) {
        self.name = name
        self.kind = kind
        self.pool = pool
    }

    deinit { pool.idle.append(TexturePool.Idle(name: name, kind: kind)) }

    var size: PixelSize { kind.size }
    var format: Format { kind.format }

    func upload(from base: UnsafeRawPointer, bytesPerRow: Int) {
        let gl = pool.gl
        let (_, channels, type, bytes) = format.names
        // GL counts a row in whole pixels, and only forwards.
        let rowsAtOnce = bytesPerRow > 0 && bytesPerRow.isMultiple(of: bytes) ? size.height : 1
        gl.bindTexture(GLenum(GL_TEXTURE_2D), name)
        gl.pixelStore(GLenum(GL_UNPACK_ROW_LENGTH), GLint(rowsAtOnce > 1 ? bytesPerRow / bytes : 0))
        for y in stride(from: 0, to: size.height, by: rowsAtOnce) {
            gl.texSubImage(
                GLenum(GL_TEXTURE_2D), 0, 0, GLint(y), GLsizei(size.width), GLsizei(rowsAtOnce), GLenum(channels),
                GLenum(type), base + y * bytesPerRow)
        }
    }
}

/// Recycles textures, since most frames need those that the one before did.
final class TexturePool {
    fileprivate struct Idle {
        var name: GLuint
        let kind: Texture.Kind
        var rounds = 0
    }

    private static let roundsToKeep = 2
    /// Within one frame of many layers, each of another size.
    private static let mostIdlePixels = 64 << 20

    fileprivate let gl: GLFunctions
    fileprivate var idle: [Idle] = []

    init(_ gl: GLFunctions) { self.gl = gl }

    func take(_ kind: Texture.Kind) -> Texture {
        let reused = idle.lastIndex { $0.kind == kind }.map { idle.remove(at: $0).name }
        return Texture(name: reused ?? make(kind), kind: kind, pool: self)
    }

    /// Frees what has not been asked for lately. Call it once a frame.
    func trim() {
        for index in idle.indices.reversed() {
            idle[index].rounds += 1
            if idle[index].rounds > Self.roundsToKeep { delete(at: index) }
        }
    }

    private func delete(at index: Int) { gl.deleteTextures(1, [idle.remove(at: index).name]) }

    private func make(_ kind: Texture.Kind) -> GLuint {
        while idle.reduce(0, { $0 + $1.kind.size.area }) > Self.mostIdlePixels {
            delete(at: 0)
        }
        var name = GLuint()
        let target = GLenum(GL_TEXTURE_2D)
        gl.genTextures(1, &name)
        gl.bindTexture(target, name)
        gl.texStorage(target, 1, GLenum(kind.storedName), GLsizei(kind.size.width), GLsizei(kind.size.height))
        // Only users' shaders filter, and whole floats cannot be filtered everywhere.
        let filter = kind.format == .fourFloats ? GL_NEAREST : GL_LINEAR
        gl.texParameter(target, GLenum(GL_TEXTURE_MIN_FILTER), filter)
        gl.texParameter(target, GLenum(GL_TEXTURE_MAG_FILTER), filter)
        gl.texParameter(target, GLenum(GL_TEXTURE_WRAP_S), GL_CLAMP_TO_EDGE)
        gl.texParameter(target, GLenum(GL_TEXTURE_WRAP_T), GL_CLAMP_TO_EDGE)
        return name
    }
}
