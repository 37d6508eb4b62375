"""Checks card JSON 2.0 as Feishu does, and works out what a person sees of it."""

import re
from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from tests.standins.feishu.refusal import card_refusal

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("html_block")

LAYOUT = "padding direction horizontal_spacing vertical_spacing horizontal_align vertical_align"
# Required and optional properties. A component that the bot never sends is refused until it is described here.
PROPERTIES = {
    "card": ("schema body", "config header card_link"),
    "config": ("", "update_multi summary width_mode enable_forward enable_forward_interaction style"),
    "header": ("title", "subtitle template"),
    "body": ("elements", LAYOUT),
    "plain_text": ("tag content", ""),
    "panel_header": ("title", "icon icon_position icon_expanded_angle background_color"),
    "callback": ("type value", ""),
    "open_url": ("type default_url", ""),
}
COMPONENTS = {
    "markdown": ("content", "text_size text_align icon"),
    "hr": ("", ""),
    "button": ("text behaviors", "type size width icon hover_tips disabled confirm name form_action_type"),
    "column_set": ("columns", f"flex_mode background_style {LAYOUT}"),
    "column": ("elements", f"width weight {LAYOUT}"),
    "collapsible_panel": ("header elements", f"expanded border background_color {LAYOUT}"),
    "form": ("name elements", LAYOUT),
    "input": (
        "",
        "name required placeholder default_value max_length rows max_rows auto_resize input_type label width",
    ),
}
CHOICES = {
    ("markdown", "text_size"): "normal notation heading-0 heading-1 heading-2 heading-3 heading-4",
    ("button", "type"): "default primary danger text primary_text danger_text primary_filled danger_filled laser",
    ("button", "size"): "tiny small medium large",
    ("button", "form_action_type"): "submit reset",
    ("column_set", "flex_mode"): "none stretch flow bisect trisect",
    ("input", "input_type"): "text multiline_text password",
    ("header", "template"): "blue wathet turquoise green yellow orange red carmine violet purple indigo grey default",
}


@dataclass
class View:
    """What is on the screen, with every panel opened."""

    title: str = ""
    lines: list = field(default_factory=list)
    # Each button's label and JSON; a form's buttons come with its text box.
    controls: list = field(default_factory=list)
    # For each button, how many lines are above it.
    places: list = field(default_factory=list)
    # Where the buttons that open a page lead.
    links: list = field(default_factory=list)
    # Mentions, links and other markup that took effect, apart from bold, grey, quotes and line breaks.
    live_markup: list = field(default_factory=list)


def view_of_text(text):
    return View(lines=[text], live_markup=re.findall(r"<at\b[^>]*>|</?[bius]>|\[[^\]]*\]\([^)]*\)", text))


def view_of_card(card):
    reader = _Reader()
    reader.read(card)
    return reader.view


def check(condition, why, cause=200621):
    if not condition:
        raise card_refusal(cause, why)


def _count_tags(node):
    if isinstance(node, dict):
        return ("tag" in node) + _count_tags(list(node.values()))
    return sum(_count_tags(child) for child in node) if isinstance(node, list) else 0


def _check_properties(kind, node):
    check(isinstance(node, dict), f"{kind} is not an object")
    required, optional = (set(names.split()) for names in PROPERTIES.get(kind) or COMPONENTS[kind])
    if kind in COMPONENTS:
        optional |= {"tag", "element_id", "margin"}
    check(required <= set(node), f"{kind} lacks {required - set(node)}")
    check(set(node) <= required | optional, f"unknown property {set(node) - required - optional} in {kind}")
    for name, value in node.items():
        check((kind, name) not in CHOICES or value in CHOICES[kind, name].split(), f"bad {name} in {kind}")


def _plain(node, longest=None):
    _check_properties("plain_text", node)
    check(node["tag"] == "plain_text" and isinstance(node["content"], str) and node["content"], "bad plain_text")
    check(longest is None or len(node["content"]) <= longest, "label too long")
    return node["content"]


class _Reader:
    def __init__(self):
        self.view = View()
        self.names = set()
        self.tables = 0
        self.box = None

    def read(self, card):
        _check_properties("card", card)
        check(card["schema"] == "2.0", "not 2.0")
        check(_count_tags(card) <= 200, "element exceeds the limit", 11310)
        _check_properties("config", card.get("config", {}))
        check(card.get("config", {}).get("update_multi", True) is True, "update_multi must be true")
        if "header" in card:
            _check_properties("header", card["header"])
            self.view.title = _plain(card["header"]["title"])
            self.view.lines.append(self.view.title)
        _check_properties("body", card["body"])
        self.children(card["body"]["elements"], ())

    def children(self, elements, parents):
        check(len(parents) <= 5, "containers nest too deep")
        check(isinstance(elements, list), "elements is not a list")
        for element in elements:
            tag = element.get("tag")
            check(tag not in ("action", "note"), f"schema 2.0 no longer supports {tag}", 200861)
            check(tag in COMPONENTS, f"unknown tag {tag}")
            check((tag == "column") == (parents[-1:] == ("column_set",)), "columns belong in a column_set, alone")
            _check_properties(tag, element)
            if "element_id" in element:
                check(re.fullmatch(r"[A-Za-z]\w{0,19}", element["element_id"], re.ASCII), "bad element_id")
                self.unique("element_id", element["element_id"])
            if "name" in element:
                self.unique("name", element["name"])
            elif "form" in parents and tag in ("button", "input"):
                raise card_refusal(200530, "form item without a name")
            getattr(self, tag)(element, (*parents, tag))

    def unique(self, kind, name):
        check((kind, name) not in self.names, f"duplicate {kind} {name}")
        self.names.add((kind, name))

    def hr(self, element, path):
        pass

    def column_set(self, element, path):
        self.children(element["columns"], path)

    def column(self, element, path):
        self.children(element["elements"], path)

    def collapsible_panel(self, element, path):
        _check_properties("panel_header", element["header"])
        self.view.lines.append(_plain(element["header"]["title"]))
        self.children(element["elements"], path)

    def form(self, element, path):
        check(path == ("form",), "a form must be at the root")
        before = len(self.view.controls)
        self.children(element["elements"], path)
        kinds = [button["form_action_type"] for _, button, _ in self.view.controls[before:]]
        check("submit" in kinds, "a form needs a submit button")
        self.box = None

    def input(self, element, path):
        longest, filled = element.get("max_length", 1000), element.get("default_value", "")
        check(1 <= longest <= 1000 and len(filled) <= longest, "input too long")
        self.view.lines += [_plain(element["label"])] if "label" in element else []
        self.view.lines += [filled] if filled else []
        self.box = element

    def button(self, element, path):
        check(("form" in path) == ("form_action_type" in element), "form_action_type is for buttons in a form")
        check(element["behaviors"], "a button needs a behavior")
        if element["behaviors"][0].get("type") == "open_url":
            [behavior] = element["behaviors"]
            _check_properties("open_url", behavior)
            self.view.links.append(behavior["default_url"])
            self.view.lines.append(_plain(element["text"], 100))
            return
        for behavior in element["behaviors"]:
            _check_properties("callback", behavior)
            check(behavior["type"] == "callback" and isinstance(behavior["value"], dict), "bad behavior")
        self.view.controls.append((_plain(element["text"], 100), element, self.box if "form" in path else None))
        self.view.places.append(len(self.view.lines))

    def markdown(self, element, path):
        check(isinstance(element["content"], str), "content is not a string")
        paragraphs = []
        for token in MARKDOWN.parse(element["content"]):
            if token.type == "inline":
                paragraphs.append("".join(map(self.inline, token.children)))
            elif not token.type.startswith(("paragraph", "blockquote")):
                self.view.live_markup.append(token.type)
                self.tables += token.type == "table_open"
                paragraphs += [token.content] if token.content else []
        check(self.tables <= 3, "card table number over limit", 11310)
        self.view.lines.append("\n\n".join(paragraphs))

    def inline(self, token):
        if token.type == "image":
            check(token.attrs["src"].startswith("img_"), "card contains invalid image keys", 200570)
        if token.type == "html_inline":
            if person := re.match(r"<(?:at|person)\s+\w+=['\"]?([^\s'\">]*)", token.content):
                check(person[1] == "all" or person[1].startswith("ou_"), "invalid user resource", 100290)
            if token.content not in ("<br>", "<font color='grey'>", "</font>"):
                self.view.live_markup.append(token.content)
            return "\n" if token.content == "<br>" else ""
        if token.type not in ("text", "softbreak", "hardbreak", "strong_open", "strong_close"):
            self.view.live_markup.append(token.type)
        # A single newline may be ignored, so here it always is.
        return "\n" if token.type == "hardbreak" else token.content
