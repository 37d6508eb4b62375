import { tabbed } from "../../parts.js";
import { cast, world } from "./design.js";
import { figures } from "./figures.js";
import { outline } from "./outline.js";
import { appearances, relations } from "./people.js";
import { sheets } from "./sheets.js";
import { threads } from "./threads.js";

export const story = (route) => tabbed("story", { outline, world, cast, threads, sheets, appearances, relations, figures }, route);
