"""The long connection's protobuf frame, written out here so that it does not share the bot's codec."""

from dataclasses import dataclass

CONTROL, DATA = 0, 1


@dataclass
class Frame:
    seq_id: int
    log_id: int
    service: int
    method: int
    headers: dict
    payload: bytes = b""

    def encoded(self):
        numbers = enumerate((self.seq_id, self.log_id, self.service, self.method), 1)
        headers = (_bytes(1, key.encode()) + _bytes(2, value.encode()) for key, value in self.headers.items())
        fields = [_varint(number << 3) + _varint(value) for number, value in numbers]
        return b"".join([*fields, *(_bytes(5, header) for header in headers), _bytes(8, self.payload)])

    @classmethod
    def decoded(cls, data):
        """Raises `KeyError` if a required field is missing."""
        fields = list(_fields(data))
        single, pairs = dict(fields), [dict(_fields(value)) for number, value in fields if number == 5]
        headers = {pair[1].decode(): pair[2].decode() for pair in pairs}
        return cls(single[1], single[2], single[3], single[4], headers, single.get(8, b""))


def _varint(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)


def _bytes(number, value):
    return _varint(number << 3 | 2) + _varint(len(value)) + value


def _take_varint(data, at):
    value = shift = 0
    while data[at] & 128:
        value, shift, at = value | (data[at] & 127) << shift, shift + 7, at + 1
    return value | data[at] << shift, at + 1


def _fields(data):
    at = 0
    while at < len(data):
        key, at = _take_varint(data, at)
        value, at = _take_varint(data, at)
        if key & 7 == 2:
            value, at = data[at : at + value], at + value
        yield key >> 3, value
