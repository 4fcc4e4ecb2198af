// Which series of a chart have a colour of their own. The rest share a grey.
const COLOURS = ["c1", "c2", "c3", "c4", "c5", "c6", "c7"];

/** So that two series of about the same size do not keep swapping. */
const MARGIN = 2;

/** For each chart, the colours by the names of its series. */
const charts = new Map();

/**
 * Sets each row's colour. A row keeps one while it is in the chart, unless another that is still
 * being sent takes up far more of the chart.
 */
export function paint(chartName, rows) {
  const old = charts.get(chartName) ?? new Map();
  const largest = [...rows].sort((a, b) => b.total - a.total);
  const holders = largest.filter((row) => old.has(row.key));
  const colours = new Map(holders.map((row) => [row.key, old.get(row.key)]));
  for (const row of largest.filter((each) => !old.has(each.key))) {
    const weakest = holders.at(-1);
    if (colours.size === COLOURS.length && row.mean > 0 && row.total > MARGIN * weakest?.total) {
      colours.delete(holders.pop().key);
    }
    const taken = [...colours.values()];
    const free = COLOURS.find((colour) => !taken.includes(colour));
    if (free) colours.set(row.key, free);
  }
  charts.set(chartName, colours);
  rows.forEach((row) => (row.colour = colours.get(row.key) ?? "others"));
}
