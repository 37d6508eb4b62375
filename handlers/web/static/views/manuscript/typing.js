// Changing a text box as typing would, since setting its value empties the browser's undo history.

// Chromium types a line at a time and lays the box out after each, which takes seconds for a long chapter.
const MOST_TYPED_LINES = 200;

// Puts `piece` in place of a stretch of the box, and leaves the focus where it was.
export function typeInto(box, piece, start, end) {
  const [focused, inputMode] = [document.activeElement, box.inputMode];
  // Or a phone would raise its keyboard.
  if (focused !== box) box.inputMode = "none";
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, end);
  // There is an event for each line, and each would store and mark the whole chapter.
  const hush = (event) => event.stopPropagation();
  addEventListener("input", hush, true);
  const typed = document.activeElement === box && piece.split("\n").length <= MOST_TYPED_LINES && document.execCommand("insertText", false, piece);
  if (!typed) box.setRangeText(piece, start, end, "end");
  removeEventListener("input", hush, true);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  if (focused === box) return;
  box.blur();
  box.inputMode = inputMode;
  focused.focus({ preventScroll: true });
}

// Makes the box hold `text` by typing over only the stretch that differs. The caret stays with its words.
export function retype(box, text) {
  const { value: old, selectionStart, selectionEnd } = box;
  if (old === text) return;
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (tail < most - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  // Never between the halves of a character.
  if (/[\ud800-\udbff]/.test(old[head - 1] ?? "")) head--;
  if (tail && /[\udc00-\udfff]/.test(old.at(-tail))) tail--;
  const moved = (at) => {
    if (at <= head) return at;
    if (at >= old.length - tail) return at + text.length - old.length;
    const before = old.slice(Math.max(head, at - 12), at).replace(/^[^]*\n(?=.)/, "");
    const found = text.indexOf(before, head);
    return found < 0 ? Math.min(at, text.length - tail) : found + before.length;
  };
  typeInto(box, text.slice(head, text.length - tail), head, old.length - tail);
  box.setSelectionRange(moved(selectionStart), moved(selectionEnd));
}
