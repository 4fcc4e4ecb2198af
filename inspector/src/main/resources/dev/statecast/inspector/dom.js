// Builds elements, and updates the page in place so that focus, selection and scrolling survive.
// Strings only ever become text nodes and attribute values.

const SVG_TAGS = new Set(["svg", "rect", "line", "text", "title"]);

export function h(tag, attributes, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (isShown(value)) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(isShown));
  return element;
}

/** Makes an element's content equal to the given nodes. */
export function render(element, ...children) {
  patchChildren(element, h("div", {}, children));
}

function isShown(value) {
  return value !== null && value !== undefined && value !== false;
}

function patchChildren(old, next) {
  const wanted = [...next.childNodes];
  wanted.forEach((node, index) => {
    const present = old.childNodes[index];
    if (!present) old.append(node);
    else if (present.nodeName !== node.nodeName) present.replaceWith(node);
    else if (node.nodeType !== Node.TEXT_NODE) patch(present, node);
    else if (present.data !== node.data) present.data = node.data;
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

/** An element flashes when it keeps its data-key and gets another data-stamp. */
function patch(old, next) {
  if (old.dataset.key === next.dataset.key && old.dataset.stamp !== next.dataset.stamp) {
    old.animate({ backgroundColor: ["var(--flash)", "transparent"] }, 900);
  }
  for (const name of old.getAttributeNames()) {
    // A height that is being held is the only style that an element has of its own.
    const isHeld = name === "style" && next.classList.contains("steady");
    if (!next.hasAttribute(name) && !isHeld) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, next);
}
