/**
 * What a set of handles tells the overlay. All points are in the project's pixels.
 *
 * @typedef {import("../../core/types.js").Point} Point
 * @typedef {import("../../core/types.js").Operation} Operation
 *
 * @typedef {(pointer: Point, keys: {shiftKey: boolean, altKey: boolean}) => Operation[]} Follower
 * What the project is to be with the pointer there, counted from how it was when the drag began.
 *
 * @typedef {object} Handle
 * @property {string} key Its label too.
 * @property {Point} point
 * @property {"corner" | "side" | "rotate" | "point" | "add"} kind
 * @property {(start: Point) => Follower} drag
 * @property {Operation[]} [removal] For a point that can be deleted.
 *
 * @typedef {object} Handles
 * @property {Point[][]} outlines
 * @property {Handle[]} handles
 * @property {(start: Point) => Follower | null} drag For a press beside the handles.
 * @property {Point[]} [shade] What lies between this and the first outline is dimmed.
 * @property {(factor: number) => Operation[]} [zoom] For the wheel.
 */
export {};
