"""The line that says which template a book was given."""

from bot.cards import Card, Item
from bot.views.view import View
from core.memory.guidance.templates import Template


def template_item(view: View, template: Template | None) -> Item | None:
    if template is None:
        return None
    change = view.say.button("change_template", "/template switch")
    return Item(text=view.say("template.chosen", name=template.name, about=template.about), buttons=(change,))


def with_template(view: View, card: Card, template: Template | None) -> Card:
    item = template_item(view, template)
    return card.ending_with(item)
