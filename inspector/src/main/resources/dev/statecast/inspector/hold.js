// Keeps what the user aims at from moving. Figures stay live, but rows and links keep their places.

/** So long after its last move, a pointer may still be on its way to a row. */
const AIM_MILLIS = 1500;

/** A pointer that has rested this long holds only its own row, so that the table can go on. */
const REST_MILLIS = 10_000;

const view = document.getElementById("view");
let movedAt = -Infinity;
let isTouch = false;

/** By name, the items of each list as they were last drawn, and as they are being drawn. */
let drawn = new Map();
let drawing;
let hold;
let isOutOfOrder;

for (const type of ["pointermove", "pointerdown", "touchmove", "wheel"]) {
  view.addEventListener(type, (event) => {
    isTouch = event.pointerType === "touch" || type === "touchmove";
    movedAt = event.timeStamp;
  }, { passive: true });
}

/** Runs a drawing, in which lists may be `steady`, and returns whether one is held out of order. */
export function whileHolding(draw) {
  [hold, drawing, isOutOfOrder] = [currentHold(), new Map(), false];
  const boxes = [...view.querySelectorAll(".steady")];
  const heights = boxes.map((box) => (hold.all ? `${box.getBoundingClientRect().height}px` : ""));
  boxes.forEach((box, at) => (box.style.height = heights[at]));
  draw();
  drawn = drawing;
  return isOutOfOrder;
}

/** For when the user has asked for something else. */
export function release({ keepsOrder }) {
  if (!keepsOrder) drawn = new Map();
  view.querySelectorAll(".steady").forEach((box) => {
    box.style.height = "";
    box.classList.remove("steady");
  });
}

/** The items in the order in which to draw them. One that is there only for its place is `stale`. */
export function steady(name, items, keyOf) {
  const before = drawn.get(name) ?? [];
  const others = new Map(items.map((item) => [keyOf(item), item]));
  const take = (old) => {
    const item = others.get(keyOf(old)) ?? { ...old, stale: true };
    others.delete(keyOf(old));
    return item;
  };
  const pointedAt = hold.row?.closest("table").dataset.list === name ? hold.row.sectionRowIndex : -1;
  let shown = items;
  if (hold.all || pointedAt >= items.length) {
    shown = [...before.map(take), ...others.values()].slice(0, Math.max(before.length, items.length));
  } else if (before[pointedAt]) {
    const pinned = take(before[pointedAt]);
    shown = [...others.values()];
    shown.splice(pointedAt, 0, pinned);
  }
  isOutOfOrder ||= shown.some((item, at) => item !== items[at]);
  drawing.set(name, shown);
  return shown;
}

function currentHold() {
  const rested = performance.now() - movedAt;
  // After a tap, what was touched counts as hovered over for good.
  const hovered = (selector) => (isTouch ? null : view.querySelector(selector));
  const row = hovered("[data-list] tbody tr:hover");
  const all = rested < AIM_MILLIS
    || view.querySelector(":is(tbody, dd, .chips) a:focus-visible")
    || (row ? rested < REST_MILLIS : hovered(":is(tbody, dd, .chips) a:hover"));
  return { all: Boolean(all), row };
}
