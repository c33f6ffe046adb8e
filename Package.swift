// swift-tools-version: 6.2
import PackageDescription

// The loops are optimised in debug builds too, so that tests stay quick. Their callers check the bounds.
let loopFlags = ["-Ounchecked"]

#if arch(x86_64)
    let avx2Flags = ["-target-cpu", "haswell", "-Xcc", "-march=haswell"]
#else
    let avx2Flags: [String] = []
#endif

// Each target imports only targets above it.
let package = Package(
    name: "Bipack",
    products: [.library(name: "Bipack", targets: ["Bipack"]), .executable(name: "bipack", targets: ["BipackCLI"])],
    targets: [
        .systemLibrary(name: "CFFmpeg", pkgConfig: "libavformat libavcodec libavutil libswscale libswresample"),
        .systemLibrary(name: "CDrawing", pkgConfig: "pangocairo pangoft2 fontconfig librsvg-2.0"),
        .systemLibrary(name: "CImages", pkgConfig: "libheif libwebpdemux libturbojpeg lcms2"),
        .systemLibrary(name: "CHTTP", pkgConfig: "libmicrohttpd"),
        .systemLibrary(name: "CGL"),
        .systemLibrary(name: "CLanes"),
        .target(name: "CSystem"),
        .target(name: "BipackCore", dependencies: ["CSystem"]),
        .target(name: "BipackPlan", dependencies: ["BipackCore"]),
        .target(name: "BipackEffects", dependencies: ["BipackPlan"]),
        .target(name: "BipackProject", dependencies: ["BipackEffects"]),
        .target(name: "BipackKernelInterface"),
        .target(
            name: "BipackKernelsAVX2", dependencies: ["CLanes", "CSystem", "BipackKernelInterface"],
            swiftSettings: [.unsafeFlags(loopFlags + avx2Flags)]),
        .target(
            name: "BipackKernels",
            dependencies: ["CLanes", "BipackCore", "BipackKernelInterface", "BipackKernelsAVX2"],
            swiftSettings: [.unsafeFlags(loopFlags)]),
        .target(name: "BipackDrawing", dependencies: ["BipackPlan"]),
        .target(name: "BipackCPU", dependencies: ["BipackDrawing", "BipackKernels"]),
        .target(name: "BipackGL", dependencies: ["CGL", "BipackDrawing"]),
        .target(name: "BipackImages", dependencies: ["CDrawing", "CImages", "BipackKernels"]),
        // SwiftPM links the last dependency first. That must lead to FFmpeg, here and in every target below, or the
        // system's folder of libraries would come before the one that PKG_CONFIG_PATH names.
        .target(name: "BipackMedia", dependencies: ["BipackImages", "CFFmpeg"]),
        .target(name: "BipackText", dependencies: ["CDrawing", "BipackKernels"]),
        .target(name: "BipackAudio", dependencies: ["BipackPlan"]),
        .target(
            name: "BipackEngine",
            dependencies: ["BipackProject", "BipackCPU", "BipackGL", "BipackText", "BipackAudio", "BipackMedia"]),
        .target(name: "Bipack", dependencies: ["BipackEngine"]),
        .plugin(name: "EmbedPage", capability: .buildTool(), path: "Tools/EmbedPage", exclude: ["embed"]),
        .target(name: "BipackStudio", dependencies: ["CHTTP", "Bipack"], exclude: ["Page"], plugins: ["EmbedPage"]),
        .executableTarget(name: "BipackCLI", dependencies: ["BipackStudio", "Bipack"]),
        .executableTarget(name: "DemoMedia", dependencies: ["BipackMedia"], path: "Tools/DemoMedia"),
        .executableTarget(name: "Bench", dependencies: ["BipackEffects"], path: "Tools/Bench"),
        .testTarget(name: "BipackTests", dependencies: ["BipackCLI", "Bipack"]),
    ],
    swiftLanguageModes: [.v6]
)
