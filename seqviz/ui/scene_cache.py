"""Scenes, built and encoded once for the same inputs."""

from collections.abc import Callable, Hashable
from threading import Lock

from cachetools import LRUCache, cached

from seqviz.lessons import Text
from seqviz.scenes.encode import encode
from seqviz.scenes.scene import Scene
from seqviz.ui import state

_CACHE_BYTES = 96_000_000
_PRIVATE_SCENES = 3


@cached(LRUCache(_CACHE_BYTES, getsizeof=len), lock=Lock())
def encoded(build: Callable[..., Scene], inputs: tuple[Hashable, ...], text: Text) -> bytes:
    """`build(*inputs, text)` for the player, cached by content for all visitors."""
    return encode(build(*inputs, text), text)


def encoded_privately(
    build: Callable[..., Scene], inputs: tuple[Hashable, ...], text: Text
) -> bytes:
    """The same, cached for this visitor alone, so that their data goes when they do."""
    cache: LRUCache[Hashable, bytes] = state.get("good.private", LRUCache(_PRIVATE_SCENES))
    state.put("good.private", cache)
    return cached(cache)(encoded.__wrapped__)(build, inputs, text)
