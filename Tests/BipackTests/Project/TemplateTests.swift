import BipackCore
import BipackProject
import Testing

/// Lists and objects in variables, `each` and `if`.
struct TemplateTests {
    private func filled(_ layers: String, _ variables: String, given: [String: JSON] = [:]) throws -> (
        project: JSON, layerPaths: LayerPaths
    ) {
        try JSON(parsing: #"{"duration": 1, "variables": {\#(variables)}, "layers": [\#(layers)]}"#).fillingVariables(
            given)
    }

    private func layers(_ layers: String, _ variables: String, given: [String: JSON] = [:]) throws -> String {
        try filled(layers, variables, given: given).project["layers"]?.description ?? ""
    }

    @Test func aNameReachesIntoAValueUnlessItIsDeclaredWhole() throws {
        let variables = #""a": {"b": [1, {"c": "deep"}], "d": "inner", "e": "kept"}, "a.d": "whole""#
        let layer = #"{"text": "{{a.b.1.c}} {{a.d}} {{a.e}}"}"#
        #expect(try layers(layer, variables) == #"[{"text": "deep whole kept"}]"#)
        #expect(
            try layers(layer, variables, given: ["a": #"{"B": [0, {"c": null}]}"#]) == #"[{"text": " whole kept"}]"#)
        #expect(problems { try layers(#"{"text": "{{a.ee}}"}"#, variables) }[0].contains(#"did you mean "e""#))
    }

    @Test func copiesGetTheirOwnValuesAndIDs() throws {
        let layer = """
            {"each": "rows", "as": "row", "id": "r", "layers": [{"id": "m", "start": "outer.end"},
             {"each": "row.cells", "id": "c", "text": "{{row.name}}{{index}}{{item}}", "matte": {"layer": "m"}, "end": "r.end-1"}]}
            """
        let wanted = #"""
            [{"id": "r-0", "layers": [{"id": "m-0", "start": "outer.end"}]}, {"id": "r-1", "layers": [{"id": "m-1", "start": "outer.end"}, \#
            {"id": "c-1-0", "text": "b007", "matte": {"layer": "m-1"}, "end": "r-1.end-1"}]}]
            """#
        #expect(try layers(layer, #""rows": [{"name": "a", "cells": []}, {"name": "b", "cells": ["07"]}]"#) == wanted)
    }

    @Test(arguments: [
        (#""""#, false), ("[]", false), ("false", false), (#"" No""#, false), ("0", false), (#""0.0""#, false),
        (#""FALSE""#, false), ("null", false), ("[0]", true), (#""x""#, true), ("2", true),
    ])
    func anIfLeavesALayerOutUnchecked(value: String, stays: Bool) throws {
        let layer = #"{"if": "{{a.b}}", "text": "{{a.\#(stays ? "c" : "nothing")}}"}, {"if": "{{a.gone}}"}"#
        #expect(try layers(layer, #""a": {"b": \#(value), "c": "in"}"#) == (stays ? #"[{"text": "in"}]"# : "[]"))
    }

    @Test func dataStaysText() throws {
        let hostile = "{{a}} <b>{\\an8}\n\"}]"
        let layer = #"{"each": "a", "text": ["{{item}}"], "cues": [{"text": "{{item}}"}]}"#
        let copy = try filled(layer, #""a": []"#, given: ["a": [.string(hostile)]]).project["layers"]?.elements?[0]
        #expect(copy == ["text": [.string(hostile)], "cues": [["text": .string(hostile)]]])
        let overriding = try layers(#"{"text": "to {{a}} now"}"#, #""a": "\u202eb""#)
        #expect(overriding == "[{\"text\": \"\u{200E}to \u{2068}\u{202E}b\u{2069} now\"}]")
        for key in ["text", "layers", "effects"] {
            let refusal = problems { try layers(#"{"\#(key)": "{{a}}"}"#, #""a": [{"type": "blur"}]"#) }
            #expect(refusal.first?.contains("which cannot stand here") == true)
        }
        #expect(try layers(#"{"position": "{{a}}"}"#, #""a": [1, "5%"]"#) == #"[{"position": [1, "5%"]}]"#)
    }

    @Test(arguments: [
        (#"{"each": "b"}"#, "layers[0].each: \"b\" is 1, and no list"), (#"{"each": "aa"}"#, "is not a variable"),
        (#"{"if": "{{b}} > 3"}"#, "takes no expression"), (#"{"if": "b"}"#, #"write "{{b}}""#),
        (#"{"each": "a", "as": "index"}"#, "its as is not valid"),
    ])
    func aSlipIsNamed(layer: String, message: String) {
        #expect(problems { try layers(layer, #""a": [], "b": 1"#) }.first?.contains(message) == true)
    }

    @Test func aProblemHasThePathInTheFile() throws {
        let layers =
            #"{"if": false}, {"each": "a", "type": "color", "color": "{{item}}"}, {"type": "color", "color": 1}"#
        let (json, paths) = try filled(layers, #""a": ["red", "red", "rde"]"#)
        var found = Problems()
        _ = Project(json, layerPaths: paths, problems: &found)
        #expect(found.all.map(\.subjects) == [["layers[1]#2.color"], ["layers[2].color"]])
    }

    @Test func tooMuchIsRefusedBeforeItIsMade() {
        let list =
            #""a": [\#(String(repeating: "0,", count: 1000))], "long": "\#(String(repeating: "x", count: 100_000))""#
        let nested = #"{"each": "a", "layers": [{"each": "a", "layers": [{"each": "a", "if": false}]}]}"#
        #expect(problems { try layers(nested, list) } == ["layers: is past the limit of 100000 layers"])
        #expect(
            problems { try layers(#"{"each": "a", "text": "{{long}}"}"#, list) }[0].contains("past the limit of 64 MB"))
    }
}
