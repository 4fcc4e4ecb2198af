import { h } from "./dom.js";
import { sum } from "./format.js";
import { foreign } from "./parts.js";
import { COLUMNS, seconds } from "./timeline.js";

const HEIGHT = 170;
const TOP = 10;
const GRID_LINES = 4;

/** A column for each second, newest on the right. A series has a name, a colour and values. */
export function chart(label, series, format) {
  const totals = seconds.map((_, at) => sum(series, (each) => each.values[at]));
  const step = roundUp(Math.max(...totals, 1) / GRID_LINES);
  const scale = HEIGHT / (step * GRID_LINES);
  const levels = Array.from({ length: GRID_LINES + 1 }, (_, line) => line * step);
  const y = (value) => TOP + HEIGHT - value * scale;
  const column = (_, at) => {
    let base = 0;
    return series.filter((each) => each.values[at] > 0).map(({ name, colour, values }) => {
      base += values[at];
      const x = ((COLUMNS - 1 - seconds[at].age) * 100) / COLUMNS + "%";
      const size = { width: 84 / COLUMNS + "%", height: values[at] * scale };
      return h("rect", { class: colour, x, y: y(base), ...size },
        h("title", {}, `${name}: ${format(values[at])}`));
    });
  };
  const below = TOP + HEIGHT + 17;
  return h("svg", { class: "chart", role: "img", "aria-label": label, height: below + 5 },
    levels.map((level) => [
      h("line", { x1: 0, x2: "100%", y1: y(level), y2: y(level) }),
      h("text", { x: -8, y: y(level) + 4, "text-anchor": "end" }, format(level))]),
    h("text", { x: 0, y: below }, "a minute ago"),
    h("text", { x: "100%", y: below, "text-anchor": "end" }, "now"),
    totals.map(column));
}

/** Names the colours of the series that are in a chart. */
export function legend(series) {
  return h("ul", { class: "legend steady" }, series.filter(({ values }) => values.some((value) => value > 0))
    .map(({ name, colour }) => h("li", { title: name }, swatch(colour), foreign(name))));
}

/** A share of a whole, of which a part is paler. */
export function bar(colour, share, paleShare = 0) {
  const width = (part) => Math.max(0, Math.min(1, part)) * 100 + "%";
  return h("svg", { class: "bar", "aria-hidden": "true" },
    h("rect", { class: `${colour} pale`, width: width(share), height: "100%" }),
    h("rect", { class: colour, width: width(share - paleShare), height: "100%" }));
}

export function swatch(colour) {
  return h("span", { class: `swatch ${colour}` });
}

function roundUp(number) {
  const power = 10 ** Math.floor(Math.log10(number));
  return power * ([1, 1.5, 2, 2.5, 3, 4, 5, 6, 8].find((each) => each * power >= number) ?? 10);
}
