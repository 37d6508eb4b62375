"""lark-oapi, imported on first use. It takes seconds and about 150 MB, which only Feishu's users should pay."""

import gc
from functools import cache
from typing import Any


@cache
def sdk() -> Any:
    """Return the `lark_oapi` package. Make the first call off the event loop."""
    import lark_oapi

    gc.freeze()  # or each full collection walks the SDK's thousands of classes, and stops every thread for 0.4 s
    return lark_oapi
