"""Every offered model, connected."""

from config.offers import Offer
from config.settings import Settings
from core.models.connect import connect
from core.models.interface import Model
from core.models.routing import Route, Routing
from core.rehearsal.model import Rehearsal


class Pool:
    """Makes no request until one is asked for. Settings that offer rehearsal offer nothing else."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.routing = Routing(settings)
        self._models: dict[str, Model] = {
            label: Rehearsal(offer.settings.rehearsal_seconds) if offer.settings.rehearsal else connect(offer.settings)
            for label, offer in self.routing.offers.items()
        }

    def model(self, offer: Offer) -> Model:
        return self._models[offer.label]

    def window(self, route: Route) -> int:
        """A prompt must fit whichever of them gets it. Call it outside any transaction."""
        return min(self.model(offer).window() for offer in route.offers)

    def close(self) -> None:
        for model in self._models.values():
            model.close()
