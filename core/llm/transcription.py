"""Speech to text, from an OpenAI-compatible endpoint."""

import threading

from config.providers import profile_for
from config.settings import TranscriptionSettings
from core.llm.endpoint import Endpoint
from core.llm.errors import Fault
from core.llm.metering import Bill
from core.text.strings import storable

SECONDS = 60.0


class Transcriber:
    def __init__(self, settings: TranscriptionSettings) -> None:
        self._name = settings.name
        address = settings.base_url.rstrip("/").removesuffix("/audio/transcriptions")
        self._endpoint = Endpoint(address, settings.api_key, profile_for(None, address, settings.name))

    def transcribe(self, name: str, audio: bytes, stop: threading.Event, bill: Bill) -> str:
        """Return what was said. Raises `Stopped`, or `Fault` with words that are fit to show."""
        try:
            reply = self._endpoint.run(lambda client: client.transcribe(self._name, name, audio), stop, SECONDS)
        except Fault as fault:
            bill.tokens = bill.tokens if fault.accepted else 0
            raise Fault(fault.code, str(self._endpoint.error(fault).details.get("said", ""))) from None
        except ValueError:
            raise Fault("model_malformed") from None
        if not (isinstance(reply, dict) and isinstance(reply.get("text"), str)):
            raise Fault("model_malformed")
        return storable(reply["text"]).strip()

    def close(self) -> None:
        self._endpoint.close()
