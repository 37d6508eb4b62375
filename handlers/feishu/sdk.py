"""lark-oapi, loaded a part at a time. Whole, it is 10,000 modules, which take seconds and 140 MB.

Its packages' `__init__` files import every Feishu product, so they are passed over, and its client gets stand-ins that
load a product when it is first used. Nothing else in this process may import it.
"""

import importlib
import importlib.util
import pkgutil
import sys
import threading
from functools import cache, partial
from types import ModuleType
from typing import Any

_ROOT = "lark_oapi"
_PASSED_OVER = (_ROOT, f"{_ROOT}.api", f"{_ROOT}.ws", f"{_ROOT}.ws.pb")
_AT_THE_ROOT = ("AccessTokenType", "BaseRequest", "HttpMethod", "RequestOption")

_importing = threading.RLock()


def sdk() -> Any:
    """The first call takes a moment, so make it off the event loop."""
    with _importing:
        return _load()


@cache
def _load() -> ModuleType:
    from handlers.feishu.connections import KeptConnections  # loads requests

    if _ROOT in sys.modules:
        return sys.modules[_ROOT]
    for name in _PASSED_OVER:
        sys.modules[name] = _unopened(name)
    root = sys.modules[_ROOT]
    vars(root).update({name: getattr(root.core, name) for name in _AT_THE_ROOT}, Client=_client_class())
    for needed in ("api.im.service", "ws.pb.pbbp2_pb2"):
        _part(_ROOT, needed)
    vars(_part(_ROOT, "core.http.transport"))["requests"] = KeptConnections()
    return root


def _unopened(name: str) -> ModuleType:
    spec = importlib.util.find_spec(name)
    if spec is None:
        raise ModuleNotFoundError(name=name)
    package = importlib.util.module_from_spec(spec)
    vars(package)["__getattr__"] = partial(_part, name)
    return package


def _part(package: str, name: str) -> ModuleType:
    if name.startswith("_"):
        raise AttributeError(name)
    with _importing:
        try:
            return importlib.import_module(f"{package}.{name}")
        except ModuleNotFoundError as error:
            raise AttributeError(name) from error


def _client_class() -> Any:
    products = [found.name for found in pkgutil.iter_modules(sys.modules[f"{_ROOT}.api"].__path__)]
    stand_ins = {f"{_ROOT}.api.{product}.service": _Services(product) for product in products}
    sys.modules.update(stand_ins)
    try:
        return _part(_ROOT, "client").Client
    finally:
        for name in stand_ins:
            del sys.modules[name]


class _Services(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if not name.endswith("Service"):
            raise AttributeError(name)
        return partial(_Service, self.__name__, name)


class _Service:
    def __init__(self, product: str, class_name: str, config: object) -> None:
        self._real = cache(lambda: getattr(_part(_ROOT, f"api.{product}.service"), class_name)(config))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real(), name)
