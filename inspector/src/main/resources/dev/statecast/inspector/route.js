// All that the user has chosen is in the address's fragment, so links, Back and Reload just work.

export function route() {
  return { view: "cost", ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
}

/** A link to the present page with some choices changed; null takes one back. */
export function amend(changes) {
  const entries = Object.entries({ ...route(), ...changes });
  return "#" + new URLSearchParams(entries.filter(([, value]) => (value ?? "") !== ""));
}

/** A link to a view with only these choices. */
export function linkTo(view, choices = {}) {
  return "#" + new URLSearchParams({ token: route().token ?? "", view, ...choices });
}
