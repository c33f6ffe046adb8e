import BipackCore
import CFFmpeg

/// The functions of libavfilter, found when they are first wanted.
///
/// Few projects need it, and with the thirty libraries that it brings along it would be a third of every start.
package final class FilterLibrary: Sendable {
    private static let loaded = Result { try FilterLibrary() }

    package static var shared: FilterLibrary {
        get throws { try loaded.get() }
    }

    let newGraph: BipackGraphAlloc
    let parse: BipackGraphParse
    let configure: BipackGraphConfig
    let freeGraph: BipackGraphFree
    let freePads: BipackPadsFree
    let addFrame: BipackAddFrame
    let getFrame: BipackGetFrame

    private init() throws {
        let library = DynamicLibrary(String(cString: BIPACK_FILTER_LIBRARY), bindsLazily: true)
        func find<Function>(_ name: String) throws -> Function {
            guard let function: Function = library?.function(name) else {
                let reason = DynamicLibrary.lastError ?? "it lacks \(name)"
                throw Problem.failed(nil, "FFmpeg's filters cannot be loaded: \(reason)", advice: "install libavfilter")
            }
            return function
        }
        newGraph = try find("avfilter_graph_alloc")
        parse = try find("avfilter_graph_parse2")
        configure = try find("avfilter_graph_config")
        freeGraph = try find("avfilter_graph_free")
        freePads = try find("avfilter_inout_free")
        addFrame = try find("av_buffersrc_add_frame_flags")
        getFrame = try find("av_buffersink_get_frame")
    }
}
