class Refusal(Exception):
    """An error reply from the API."""

    def __init__(self, code, msg="refused", status=400, headers=None):
        super().__init__(f"{code} {msg}")
        self.code, self.msg, self.status, self.headers = code, msg, status, headers


def require(condition, code, msg):
    if not condition:
        raise Refusal(code, msg)


def card_refusal(cause, why):
    return Refusal(230099, f"Failed to create card content, ext=ErrCode: {cause}; ErrMsg: {why}")
