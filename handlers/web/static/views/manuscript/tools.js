// The modules that are mounted beside the open editor. Each is a function in TOOLS, called once with the `desk`:
//
//   text           the textarea. An "input" event on it keeps what it holds as the draft.
//   book           the book's id
//   id, number     the chapter's id (null until a new chapter is first saved) and its number, as they are now
//   version        the number of the saved version that the text began from, or 0
//   chapter        the chapter as the server last sent it, with its `marks`
//   isChanged()    whether the box holds anything that is not saved
//   await save()   saves and stays. Gives the number of the version that holds the text, or null if none does
//                  (refused, offline, proposed or overlapping), in which case the person has been told why.
//   await load(n)  takes in saved version n, by default the current one, keeping native undo and the caret. It never
//                  overwrites unsaved typing: it then gives false, and the next save merges the two.
//
// A tool may return any of:
//
//   toggle         a control for the toolbar
//   bar            a node pinned under the toolbar
//   over           a node laid in `.writing`, the positioned box round the textarea
//   below          a node under the text
//   refresh()      called whenever the book or the saved version has changed
//   close()        called when the editor is left

import { writingBar } from "./writing-bar.js";

export const TOOLS = [writingBar];
