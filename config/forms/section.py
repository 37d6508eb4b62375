"""What every part of `form.yaml` is read into."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """A part of `form.yaml`. An unknown key is an error, so that a misspelt one is not ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid")
