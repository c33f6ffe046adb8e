// swift-tools-version: 6.2
import PackageDescription

// The loops are optimised in debug builds too, so that tests stay quick. Their callers check the bounds.
let loopFlags = ["-Ounchecked"]

#if arch(x86_64)
    let avx2Flags = ["-target-cpu", "haswell", "-Xcc", "-march=haswell"]
#else
    let avx2Flags: [String] = []
#endif

// C shims: module maps, and the macros and builtins that Swift cannot import.
let shims: [Target] = [
    .systemLibrary(
        name: "CFFmpeg", path: "Sources/Shims/CFFmpeg",
        pkgConfig: "libavformat libavcodec libavutil libswscale libswresample"),
    .systemLibrary(
        name: "CDrawing", path: "Sources/Shims/CDrawing", pkgConfig: "pangocairo pangoft2 fontconfig librsvg-2.0"),
    .systemLibrary(
        name: "CImages", path: "Sources/Shims/CImages",
        pkgConfig: "libheif libtiff-4 libwebpdemux libwebpmux libturbojpeg lcms2"),
    .systemLibrary(name: "CASS", path: "Sources/Shims/CASS", pkgConfig: "libass"),
    .systemLibrary(name: "CHTTP", path: "Sources/Shims/CHTTP", pkgConfig: "libmicrohttpd"),
    .systemLibrary(name: "CICU", path: "Sources/Shims/CICU", pkgConfig: "icu-uc"),
    .systemLibrary(name: "CHTML", path: "Sources/Shims/CHTML", pkgConfig: "gumbo"),
    .systemLibrary(name: "COpenEXR", path: "Sources/Shims/COpenEXR", pkgConfig: "OpenEXR"),
    .systemLibrary(name: "CGL", path: "Sources/Shims/CGL"),
    .systemLibrary(name: "CLanes", path: "Sources/Shims/CLanes"),
    .target(name: "CSystem", path: "Sources/Shims/CSystem"),
    .target(name: "CEXR", dependencies: ["COpenEXR"], path: "Sources/Shims/CEXR"),
    .target(name: "CUnicode", dependencies: ["CICU"], path: "Sources/Shims/CUnicode"),
]

// The model: from a project's JSON to the plan of each frame. It decodes and draws nothing.
let model: [Target] = [
    .target(name: "BipackCore", dependencies: ["CSystem", "CUnicode"], path: "Sources/Model/BipackCore"),
    .target(name: "BipackPlan", dependencies: ["BipackCore"], path: "Sources/Model/BipackPlan"),
    .target(name: "BipackEffects", dependencies: ["BipackPlan"], path: "Sources/Model/BipackEffects"),
    .target(name: "BipackProject", dependencies: ["CHTML", "BipackEffects"], path: "Sources/Model/BipackProject"),
]

// Rendering: from a plan and its source pictures to a frame.
let rendering: [Target] = [
    .target(name: "BipackKernelInterface", path: "Sources/Rendering/BipackKernelInterface"),
    .target(
        name: "BipackKernelsAVX2", dependencies: ["CLanes", "CSystem", "BipackKernelInterface"],
        path: "Sources/Rendering/BipackKernelsAVX2", swiftSettings: [.unsafeFlags(loopFlags + avx2Flags)]),
    .target(
        name: "BipackKernels", dependencies: ["CLanes", "BipackCore", "BipackKernelInterface", "BipackKernelsAVX2"],
        path: "Sources/Rendering/BipackKernels", swiftSettings: [.unsafeFlags(loopFlags)]),
    .target(name: "BipackShapes", dependencies: ["CDrawing", "BipackPlan"], path: "Sources/Rendering/BipackShapes"),
    .target(
        name: "BipackDrawing", dependencies: ["BipackKernelInterface", "BipackShapes"],
        path: "Sources/Rendering/BipackDrawing"),
    .target(
        name: "BipackCPU", dependencies: ["BipackDrawing", "BipackKernels"], path: "Sources/Rendering/BipackCPU",
        // Checking each access to a thread's scratch memory would cost as much as a small kernel.
        swiftSettings: [.unsafeFlags(["-enforce-exclusivity=unchecked"], .when(configuration: .release))]),
    .target(
        name: "BipackGL", dependencies: ["CGL", "BipackDrawing", "BipackKernelInterface"],
        path: "Sources/Rendering/BipackGL"),
]

// Media: reading and writing files, setting text, and mixing sound.
let media: [Target] = [
    .target(
        name: "BipackImages", dependencies: ["CDrawing", "CEXR", "CImages", "BipackKernels"],
        path: "Sources/Media/BipackImages"
    ),
    // SwiftPM links the last dependency first. That must lead to FFmpeg, here and in every target below, or the
    // system's folder of libraries would come before the one that PKG_CONFIG_PATH names.
    .target(name: "BipackMedia", dependencies: ["BipackImages", "CFFmpeg"], path: "Sources/Media/BipackMedia"),
    .target(name: "BipackText", dependencies: ["CASS", "CDrawing", "BipackKernels"], path: "Sources/Media/BipackText"),
    // It works sample by sample, and is optimised in debug builds for the same reason as the loops.
    .target(
        name: "BipackAudio", dependencies: ["BipackPlan"], path: "Sources/Media/BipackAudio",
        swiftSettings: [.unsafeFlags(["-O"])]),
]

// Products: the engine that joins all of the above, and the library, the studio and the program on top of it.
let products: [Target] = [
    .target(
        name: "BipackEngine",
        dependencies: ["BipackProject", "BipackCPU", "BipackGL", "BipackText", "BipackAudio", "BipackMedia"],
        path: "Sources/Products/BipackEngine"),
    .target(name: "Bipack", dependencies: ["BipackEngine"], path: "Sources/Products/Bipack"),
    .target(
        name: "BipackStudio", dependencies: ["CHTTP", "Bipack"], path: "Sources/Products/BipackStudio",
        exclude: ["Page"], plugins: ["EmbedPage"]),
    // The program does its work through the library. With this feature it cannot use the engine without importing it.
    .executableTarget(
        name: "BipackCLI", dependencies: ["BipackStudio", "Bipack"], path: "Sources/Products/BipackCLI",
        swiftSettings: [.enableUpcomingFeature("MemberImportVisibility")]),
]

let tools: [Target] = [
    .plugin(name: "EmbedPage", capability: .buildTool(), path: "Tools/EmbedPage", exclude: ["embed"]),
    .executableTarget(name: "DemoMedia", dependencies: ["BipackMedia"], path: "Tools/DemoMedia"),
    .executableTarget(name: "Bench", dependencies: ["Bipack"], path: "Tools/Bench"),
    .testTarget(name: "BipackTests", dependencies: ["BipackCLI", "Bipack"]),
]

// Each target imports only targets above it in this file.
let package = Package(
    name: "Bipack",
    products: [.library(name: "Bipack", targets: ["Bipack"]), .executable(name: "bipack", targets: ["BipackCLI"])],
    targets: shims + model + rendering + media + products + tools,
    swiftLanguageModes: [.v6]
)
