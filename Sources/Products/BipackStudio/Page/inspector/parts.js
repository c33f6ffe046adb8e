import { element, fill } from "../core/dom.js";
import { titleOf } from "../core/formatting.js";
import { icon, tool } from "../core/icons.js";
import { set, store } from "../core/store.js";
import { toast } from "../core/toast.js";
import { isOnTrack, layerOf, valueAt } from "../editing/document.js";
import { fileOf, projectText } from "../editing/variables.js";
import { edit } from "../editing/edits.js";
import { flagValue, isAnimation, setting, shownValue } from "../editing/values.js";
import { chooseFile } from "../library/chooser.js";
import { menu, siblingIDs } from "./controls.js";
import { line, row } from "./row.js";

/** Builds the inspector's parts from the server's controls: rows, and the objects and lists that hold more of them. */

/** @typedef {import("../core/types.js").Form} Form */
/** @typedef {import("./types.js").Control} Control */
/** @typedef {import("./types.js").Part} Part */
/** @typedef {import("./types.js").Path} Path */
/** @typedef {import("./types.js").Slot} Slot */
/** @typedef {import("./types.js").Value} Value */

/** A longer list is edited in the project's file. */
const MOST_ITEMS = 100;

/** @type {Record<string, ((slot: Slot) => Part) | undefined>} */
const CONTAINERS = { object, paint: object, list, soundEffect, uniforms };

/**
 * @param {Control[]} controls
 * @param {Path[]} owners What has those keys, in each selected layer.
 * @param {Slot} [outer] The object that they are members of.
 * @returns {Part}
 */
export function partsOf(controls, owners, outer) {
  return group(controls.map((control) => {
    const title = control.label ?? titleOf(control.name);
    const slot = {
      control, title, label: outer ? `${outer.label} ${title.toLowerCase()}` : title, siblings: controls,
      paths: owners.map((owner) => [...owner, control.name]),
      plain: outer?.control.shorthand === control.name ? owners[0] : undefined,
    };
    return changing(() => isOfUse(slot), (isShown) => (isShown ? part(slot) : null));
  }));
}

/**
 * @param {(Part | null)[]} given
 * @param {string} [name] Its class.
 * @returns {Part}
 */
export function group(given, name = "parts") {
  const parts = given.flatMap((each) => (each ? [each] : []));
  const node = element("div", { class: name }, ...parts.map((each) => each.node));
  return { node, refresh: () => parts.forEach((each) => each.refresh()) };
}

/**
 * A part that is built anew only when what it depends on changes. Otherwise a control would go while it is being held.
 * @template State
 * @param {() => State} state
 * @param {(state: State) => Part | null} build
 * @returns {Part}
 */
export function changing(state, build) {
  const node = element("div", { class: "parts" });
  /** @type {Part | null} */
  let built = null;
  /** @type {string | null} */
  let builtFor = null;
  function refresh() {
    const now = state();
    if (JSON.stringify([now]) !== builtFor) {
      builtFor = JSON.stringify([now]);
      built = build(now);
      fill(node, built?.node);
    }
    built?.refresh();
  }
  return { node, refresh };
}

/**
 * @param {Slot} slot
 * @returns {Part}
 */
function part(slot) {
  return (CONTAINERS[slot.control.type] ?? row)(slot);
}

/**
 * @param {Slot} slot
 * @returns {boolean}
 */
function isOfUse({ control: { when, needs, shows }, paths, siblings }) {
  const [path] = paths;
  const beside = (/** @type {string} */ key) => valueAt([...path.slice(0, -1), key]);
  const chosen = when && (beside(when.key) ?? siblings?.find(({ name }) => name === when.key)?.default);
  if ((when && !when.isOneOf.includes(chosen)) || (shows && paths.length > 1)) return false;
  if (needs === "written") return valueAt(path) !== undefined;
  if (needs === "ownStart") return !isOnTrack(layerOf(path)) || valueAt(path) !== undefined;
  return !needs || beside(needs) !== undefined;
}

/**
 * An object's members, under a menu of its forms if it has several.
 * @param {Slot} slot
 * @returns {Part}
 */
function object(slot) {
  const { control, paths } = slot;
  const members = (/** @type {string[]} */ hidden) => {
    const shown = (control.members ?? []).filter(({ name }) => !hidden.includes(name));
    return group([partsOf(shown, paths, slot)], "members");
  };
  if (!control.forms) return group([{ node: line(slot, []), refresh() {} }, members([])]);
  const isPaint = control.type === "paint";
  const color = () => row({ ...slot, control: { ...control, type: "color" }, title: "" });
  const content = changing(() => formOf(slot), (form) => {
    if (isPaint && !form.has) return color();
    return form.value === undefined ? null : members(form.hides ?? []);
  });
  const forms = menu(`${slot.label} kind`, () => control.forms?.map(({ label }) => label) ?? [], (label) => {
    const form = control.forms?.find((each) => each.label === label);
    if (form) chooseForm(slot, form).then(refresh);
  }, String);
  const refresh = () => forms.show(formOf(slot).label, true);
  return group([{ node: line(slot, [element("div", { class: "control" }, ...forms.nodes)]), refresh }, content]);
}

/**
 * @param {Slot} slot
 * @returns {Form} The one that its value has.
 */
function formOf({ control: { forms = [], type }, paths: [path] }) {
  const value = shownValue(path);
  const isOff = [undefined, false, "none"].includes(value) || (type === "paint" && !value.gradient);
  return (!isOff && forms.slice(1).find(({ has }) => !has || value[has] !== undefined)) || forms[0];
}

/**
 * @param {Slot} slot
 * @param {Form} form
 */
async function chooseForm({ control, paths }, { value, asks }) {
  const member = control.members?.find(({ name }) => name === asks);
  const answer = member && await askFor(member, paths[0]);
  if (member && !answer) return;
  const chosen = member ? { ...value, [member.name]: answer } : value;
  const off = (/** @type {Path} */ path) => (control.default === false ? flagValue(path, false) : undefined);
  if (await edit(paths.map((path) => setting(path, chosen ?? off(path)))) && value) set("handles", control.name);
}

/**
 * @param {Control} member
 * @param {Path} path
 * @returns {Promise<string | undefined>}
 */
async function askFor({ type, summary, kinds = [] }, path) {
  if (type === "file") return chooseFile(summary, kinds).then((name) => (name ? projectText(name) : undefined));
  const [id] = siblingIDs(path).slice(-1);
  if (!id) toast("First give the other layer a name, under More.");
  return id;
}

/**
 * @param {Slot} slot
 * @returns {Part}
 */
function list(slot) {
  const { control, paths: [path], label } = slot;
  const add = (/** @type {Value} */ value) => value && edit([{ name: "insert", path, value }]);
  const isFixed = () => isAnimation(valueAt(path)) || slot.paths.length > 1;
  const { soundEffects } = store.catalogue;
  const kinds = menu(
    `Add to ${label.toLowerCase()}`,
    () => ["add", ...soundEffects.map(({ name }) => name)],
    (type) => add(soundEffects.find(({ name }) => name === type)?.first),
    (name) => (name === "add" ? "Add…" : titleOf(name)),
  );
  const button = element("button", { "aria-label": `Add to ${label.toLowerCase()}` }, icon("plus"), "Add");
  button.addEventListener("click", () => add(control.newItem ?? shownValue(path)?.at(-1)));
  const adder = element(
    "fieldset",
    { class: "control" },
    control.item?.type === "soundEffect" ? kinds.nodes[0] : button,
  );
  const items = changing(() => Math.min(shownValue(path)?.length ?? 0, MOST_ITEMS), (count) => (
    group(Array.from({ length: count }, (_, place) => item(slot, place, isFixed)), "members")
  ));
  const refresh = () => {
    adder.disabled = isFixed();
    kinds.show("add", true);
  };
  return group([{ node: line(slot, [adder]), refresh }, items]);
}

/**
 * @param {Slot} slot Of the list.
 * @param {number} place
 * @param {() => boolean} isFixed Whether the list must keep its length.
 * @returns {Part}
 */
function item({ control, paths: [path], label }, place, isFixed) {
  const own = {
    ...control,
    newItem: undefined,
    default: undefined,
    isRequired: true,
    when: undefined,
    ...control.item,
  };
  const slot = { control: own, paths: [[...path, place]], label: `${label} ${place + 1}`, title: String(place + 1) };
  const remove = tool("close", `Remove ${slot.label.toLowerCase()}`, () => edit([setting(slot.paths[0], undefined)]));
  return group([{ node: remove, refresh: () => (remove.hidden = isFixed()) }, part(slot)], "item");
}

/**
 * @param {Slot} slot
 * @returns {Part}
 */
function soundEffect(slot) {
  return changing(() => valueAt(slot.paths[0])?.type, (type) => {
    const controls = store.catalogue.soundEffects.find(({ name }) => name === type)?.controls ?? [];
    const named = { ...slot, label: titleOf(String(type)), title: undefined };
    return group([{ node: line(named, []), refresh() {} }, partsOf(controls, slot.paths, named)]);
  });
}

/**
 * @param {Slot} slot
 * @returns {Part}
 */
function uniforms({ paths }) {
  const declared = () => store.project.uniforms[fileOf(valueAt([...paths[0].slice(0, -1), "src"]))] ?? [];
  return changing(declared, (controls) => partsOf(controls, paths));
}
