// Tables that can be sorted, and whose rows stay under the pointer.
import { h } from "./dom.js";
import { count } from "./format.js";
import { steady } from "./hold.js";
import { note } from "./parts.js";
import { amend } from "./route.js";

/**
 * A column has a heading, the cell of a row and a style. With a `sort` it can order the table:
 * numbers from the largest, and the rest from the first. The table's own `sort` is the present one,
 * with a minus if it descends.
 */
export function table({ name, columns, rows, keyOf, sort, attributesOf = () => ({}) }) {
  const cells = (row) => columns.map(({ heading, cell, style }) =>
    h("td", { class: style, "data-label": heading || null }, cell(row)));
  const mark = (row) => row.stale && { class: "stale", title: "No longer in this list" };
  return h("table", { "data-list": name },
    h("thead", {}, h("tr", {}, columns.map((column) => headingOf(column, sort)))),
    h("tbody", {}, steady(name, rows, keyOf).map((row) =>
      h("tr", { ...attributesOf(row), ...mark(row) }, cells(row)))));
}

/** Says so if a listing is empty or cut short. */
export function remark({ total, rows }, ifEmpty, advice = "Sort or search to see the others.") {
  if (total === 0) return note(ifEmpty);
  return rows.length < total && note(`The first ${rows.length} of ${count(total)} in this order. ${advice}`);
}

function headingOf({ heading, style, sort }, present) {
  if (!sort) return h("th", { class: style }, heading);
  const direction = present === sort ? "ascending" : present === `-${sort}` ? "descending" : null;
  const descends = direction ? direction === "ascending" : style?.includes("number");
  return h("th", { class: style, "aria-sort": direction },
    h("a", { href: amend({ sort: (descends ? "-" : "") + sort }), title: "Sort by this" }, heading));
}
