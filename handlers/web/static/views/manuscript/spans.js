// Stretches of the text, as [start, end] in a text box's own units.

import { element, fill } from "../../elements.js";

const CLUE = 16;

// Where a span of one text is in an edited copy, or null if the edit touched it. An empty span keeps to the words before it.
export function carried(old, [start, end], now) {
  const most = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === now[head]) head++;
  if (end <= head) return [start, end];
  while (tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  if (start >= old.length - tail) return [start, end].map((at) => at + now.length - old.length);
  // There are edits on both sides, so the words are sought, with as few of their neighbours as make them unique.
  for (const reach of [0, CLUE]) {
    const from = Math.max(0, start - reach);
    const at = now.indexOf(old.slice(from, end));
    if (from < end && at >= 0 && at === now.lastIndexOf(old.slice(from, end))) return [at + start - from, at + end - from];
  }
  return null;
}

// The server counts code points.
export const offsetsOf = (text, span) => span.map((at) => [...text.slice(0, at)].length).join("-");

// A text box can neither mark a span nor say where it is, so a copy behind it does.
export function marker(box, look) {
  const node = element(`div.prose.found.marker.${look}`, { ariaHidden: "true", lang: box.lang });
  function show(span) {
    if (!span) return fill(node), null;
    const mark = element("mark", {}, box.value.slice(...span));
    fill(node, box.value.slice(0, span[0]), mark, box.value.slice(span[1]));
    return mark;
  }
  return { node, show };
}

// Scrolls no further than it must to have a stretch of the window between what is pinned above and the bottom.
export function bringIntoView(node, top, bottom) {
  const work = node.closest("#work");
  const ceiling = work.querySelector(".pinned").getBoundingClientRect().bottom + 16;
  const floor = Math.min(work.getBoundingClientRect().bottom, visualViewport.offsetTop + visualViewport.height) - 16;
  work.scrollBy(0, Math.min(top - ceiling, Math.max(0, bottom - floor)));
}
