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
    products: [.executable(name: "bipack", targets: ["BipackCLI"])],
    targets: [
        .systemLibrary(
            name: "CFFmpeg", pkgConfig: "libavformat libavcodec libavutil libswscale libswresample libavfilter"),
        .systemLibrary(name: "CPango", pkgConfig: "pangocairo pangoft2 fontconfig"),
        .systemLibrary(name: "CImages", pkgConfig: "libheif librsvg-2.0 libwebpdemux libturbojpeg lcms2"),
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
        .target(name: "BipackCPU", dependencies: ["BipackPlan", "BipackKernels"]),
        .target(name: "BipackImages", dependencies: ["CImages", "BipackKernels"]),
        .target(name: "BipackMedia", dependencies: ["CFFmpeg", "BipackImages"]),
        .target(name: "BipackText", dependencies: ["CPango", "BipackKernels"]),
        .target(name: "BipackAudio", dependencies: ["BipackPlan"]),
        .target(
            name: "Bipack", dependencies: ["BipackProject", "BipackCPU", "BipackMedia", "BipackText", "BipackAudio"]),
        .executableTarget(name: "BipackCLI", dependencies: ["Bipack"]),
        .executableTarget(name: "DemoMedia", dependencies: ["BipackMedia"], path: "Tools/DemoMedia"),
        .executableTarget(name: "Bench", dependencies: ["BipackEffects"], path: "Tools/Bench"),
        .testTarget(name: "BipackTests", dependencies: ["Bipack", "BipackCLI"]),
    ],
    swiftLanguageModes: [.v6]
)
