/**
 * What the server and the page tell each other. Frames count from the project's start, and maps are keyed by JSON
 * paths such as `layers[1].opacity`.
 *
 * @typedef {any} Value Any JSON of a project file.
 * @typedef {(string | number)[]} Path
 * @typedef {[number, number]} Point
 * @typedef {{path: Path, set?: Value, insert?: Value, moveTo?: number}} Change With a path alone, it removes.
 * @typedef {{name: string, time?: string, place?: number, ripples?: boolean}} Operation One of the library's edits.
 *
 * @typedef {object} Source The stretch of its file that a clip plays, in the file's seconds.
 * @property {number} start
 * @property {number} end
 * @property {number} length Of the whole file.
 * @property {number} skipped How much of the stretch counts as played at the clip's start.
 * @property {boolean} loops
 * @property {boolean} isReversed
 *
 * @typedef {object} Span
 * @property {number} start
 * @property {number} end
 * @property {number} origin What its keyframes count from. It lies before its start once that has been trimmed.
 * @property {Source | null} source
 * @property {number} speed At its start.
 * @property {number[] | null} distances For a speed ramp: the file's seconds played, at even steps through the layer.
 * @property {boolean} hasSound
 *
 * @typedef {object} Project
 * @property {number} serial Counts the reports.
 * @property {number} revision Counts the versions of the document.
 * @property {string} name
 * @property {Value} document
 * @property {number[]} lastEdited The places of the layer that the last operation made or changed.
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {boolean} hasEdits
 * @property {boolean} hasFile
 * @property {boolean} hasConflict
 * @property {string | null} trouble
 * @property {Point} size
 * @property {number} fps
 * @property {number} frameCount
 * @property {boolean} hasDuration
 * @property {boolean} hasSound
 * @property {Record<string, Span | undefined>} spans Of the enabled layers.
 * @property {Record<string, number[] | undefined>} keyframes
 * @property {Record<string, Value>} found What each `auto` turned out to be.
 *
 * @typedef {object} Placement
 * @property {string} path
 * @property {Point[]} corners
 * @property {Point} pivot
 * @property {Point} position
 * @property {Point} canvas Of the layer's group.
 * @property {[Point, Point]} axes Of that canvas, in the project's.
 *
 * @typedef {{index: number, values: Record<string, Value>, placements: Placement[]}} Frame
 * @typedef {{name: string, kind: string}} FileEntry
 * @typedef {{width: number, height: number, duration: number | null, hasAlpha: boolean}} MediaFacts
 * @typedef {{name: string, summary: string, parameters: Parameter[]}} Effect
 *
 * @typedef {Record<string, {default: Value, choices?: string[], animatable?: boolean} | undefined>} KeyTable
 * @typedef {{project: KeyTable, layers: Record<string, KeyTable | undefined>, easings: string[]}} Keys
 *
 * @typedef {object} Parameter
 * @property {string} name
 * @property {string} type
 * @property {Value} default Null if it must be given.
 * @property {string} summary
 * @property {string} [label]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {Point} [usual] The range of its slider.
 * @property {string[]} [choices]
 * @property {string[]} [kinds] Of the files that are offered.
 * @property {string} [example] Of a value that is typed as JSON.
 * @property {{parameter: string, is: string}} [when]
 * @property {boolean} [animatable]
 *
 * @typedef {object} ExportJob
 * @property {"running" | "done" | "cancelled" | "failed"} phase
 * @property {string} name
 * @property {number} fraction
 * @property {number} [elapsed]
 * @property {number} bytes
 * @property {string} error
 */
export {};
