extension String {
    /// Whether a file's name is that of a picture, for a file that is not to be opened. A GIF or an APNG is not one.
    package var namesStillPicture: Bool {
        ["png", "jpg", "jpeg", "tif", "tiff", "exr", "dpx", "tga", "bmp", "heic", "heif", "avif", "webp", "svg", "psd"]
            .contains(fileExtension)
    }
}
