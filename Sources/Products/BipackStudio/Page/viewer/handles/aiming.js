import { setting, shownValue } from "../../editing/values.js";
import { mapped, pairLike, pointIn } from "../geometry.js";

/**
 * The handle of one point of an effect. A drag anywhere on the picture moves it.
 * @param {import("../../core/types.js").Placement} placement
 * @param {import("../../core/types.js").Path} key
 * @returns {import("./types.js").Handles}
 */
export function aimHandles({ sourceSize, fromSource, toSource }, key) {
  const before = shownValue(key) ?? ["50%", "50%"];
  /** @type {() => import("./types.js").Follower} */
  const drag = () => (pointer) => [setting(key, pairLike(mapped(toSource, pointer), sourceSize, before))];
  const point = mapped(fromSource, pointIn(before, sourceSize));
  return { outlines: [], handles: [{ key: "Target", point, kind: "point", drag }], drag };
}
