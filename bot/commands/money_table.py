"""The commands about money and models."""

from bot.commands import models, money
from bot.commands.command import Care, Command
from core.workspaces.tables import Role

MONEY = (
    Command("cost", ("花费", "费用"), money.cost, Role.READER, care=Care.NONE),
    Command("budget", ("预算",), money.budget, for_editors=money.raises_a_cap, bare_shows=True),
    Command("model", ("模型", "models"), models.model, Role.READER, for_owners=models.chooses, bare_shows=True),
)
