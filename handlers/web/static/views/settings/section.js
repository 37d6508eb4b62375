import { tabbed } from "../../parts.js";
import { isAtLeast, state } from "../../state.js";
import { files } from "./files.js";
import { rules, skills, style } from "./guidance.js";
import { members } from "./members.js";
import { model } from "./model.js";
import { platforms } from "./platforms.js";
import { budget, schedules } from "./running.js";

export const settings = (route) =>
  isAtLeast("writer") || state.me.operator
    ? tabbed("settings", { files, rules, style, skills, members, budget, schedules, ...(state.me.operator && { model, platforms }) }, route)
    : tabbed("settings", { files, members }, route);
