export function count(number) {
  return Math.round(number).toLocaleString("en");
}

export function figure(number) {
  return number?.toLocaleString("en", { maximumFractionDigits: 1 }) ?? "–";
}

export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function bytes(number) {
  return scaled(number, ["B", "kB", "MB", "GB"]);
}

export function rate(bytesPerSecond) {
  return bytes(bytesPerSecond) + "/s";
}

export function duration(nanos) {
  return scaled(nanos / 1000, ["µs", "ms", "s"]);
}

export function percent(share) {
  return share > 0 && share < 0.005 ? "<1%" : Math.round(share * 100) + "%";
}

export function sum(items, valueOf) {
  return items.reduce((total, item) => total + valueOf(item), 0);
}

export function perSecond(second, amount) {
  return (amount * 1000) / second.millis;
}

function scaled(number, units) {
  let unit = 0;
  for (; number >= 999.5 && unit < units.length - 1; unit++) number /= 1000;
  return `${Number(number.toFixed(number < 100 ? 1 : 0))} ${units[unit]}`;
}
