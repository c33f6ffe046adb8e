// swift-tools-version: 6.2
import PackageDescription

// A stranger's package. `scripts/check-client` points it at a tagged copy of the repository.
let package = Package(
    name: "Client",
    dependencies: [.package(url: Context.environment["BIPACK_URL"] ?? "", from: "1.0.0")],
    targets: [
        .executableTarget(name: "Client", dependencies: [.product(name: "Bipack", package: "bipack")], path: "Sources")
    ]
)
