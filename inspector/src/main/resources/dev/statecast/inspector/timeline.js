// The seconds that the charts show, each in its column. One that was not measured leaves a gap.
import { sum } from "./format.js";

export const COLUMNS = 60;

/** Long enough for a table to stand still, short enough to be live. */
const SECONDS_OF_MEAN = 5;

/** Oldest first. A second's age is 0 if it is the newest. */
export let seconds = [];

export function forgetSeconds() {
  seconds = [];
}

export function addSeconds(more) {
  for (const second of more) {
    const last = seconds.at(-1);
    const step = last ? Math.max(1, Math.round((second.endMillis - last.endMillis) / 1000)) : 0;
    seconds.forEach((each) => (each.age += step));
    seconds = [...seconds.filter((each) => each.age < COLUMNS), { ...second, age: 0 }];
  }
}

export function lastNumber() {
  return seconds.at(-1)?.number ?? 0;
}

/** Of the last few seconds, from a value for each second. */
export function mean(values) {
  const recent = values.filter((_, at) => seconds[at].age < SECONDS_OF_MEAN);
  return sum(recent, (value) => value) / recent.length;
}
