// Where a real click must land.

import { invoke, read } from "./dom.js";
import { nextTask } from "./tasks.js";

/**
 * Scrolls an element into view and gives its centre in the top window.
 * @param {Element} element
 */
export async function pointAt(element) {
  // An image button with no image changes its size after its first layout, and moves its neighbours.
  centreOf(element);
  await nextTask();
  return centreOf(element);
}

/** @type {(element: Element) => Element | null} */
const frameOf = (element) => read(read(element, "ownerDocument"), "defaultView").frameElement;

/** @param {Element} element */
function centreOf(element) {
  invoke(element, "scrollIntoView", { block: "nearest", behavior: "instant" });
  const box = invoke(element, "getBoundingClientRect");
  if (!box.width || !box.height) throw new DOMException("the element has no box to click", "NotFoundError");
  let [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  for (let frame = frameOf(element); frame; frame = frameOf(frame)) {
    const outer = frame.getBoundingClientRect();
    x += outer.x + frame.clientLeft;
    y += outer.y + frame.clientTop;
  }
  return { x, y };
}
