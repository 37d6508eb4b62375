"""Having a recording transcribed, within the caps."""

import math
from contextlib import closing

from sqlalchemy import select

from config.model_configs import TOKENS_A_MINUTE, transcription_price
from core.llm.errors import Fault
from core.llm.metering import NoRoom
from core.llm.transcription import Transcriber
from core.tasks.billing.tables import TRANSCRIPTION
from core.tasks.messages.tables import Upload
from core.tasks.step_context import StepContext
from core.text.errors import UserError


def transcript_of(job: StepContext, inbox_id: int | None, seconds: float) -> str:
    """Return the words of the recording that came with an inbox item. Empty if the model heard none."""
    settings = job.runtime.models.settings
    with job.runtime.database.read() as tx:
        recording = tx.execute(select(Upload.name, Upload.content).where(Upload.inbox_id == inbox_id)).first()
    if settings.transcription is None:
        raise UserError("voice_not_set_up")
    if recording is None:
        raise UserError("voice_unclear")
    tokens, price = math.ceil(seconds / 60 * TOKENS_A_MINUTE), transcription_price(settings)
    try:
        with (
            job.meter.charging_for(TRANSCRIPTION, settings.transcription.name, tokens, price) as bill,
            closing(Transcriber(settings.transcription)) as transcriber,
        ):
            return transcriber.transcribe(recording.name, recording.content, job.stop, bill)
    except NoRoom:
        raise UserError("voice_capped" if price else "voice_unpriced") from None
    except Fault as fault:
        is_passing = fault.code in ("model_busy", "model_deadline")
        raise UserError("voice_busy" if is_passing else "voice_failed", said=fault.words) from None
