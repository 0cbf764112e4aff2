"""The optional parameters with which a client of either game can safely repeat a request."""

from typing import Annotated

from msgspec import Meta

Uuid = Annotated[
    str, Meta(description="Any text of your own. It gets the same seat until its match ends.")
]
Once = Annotated[bool, Meta(description="A shot at a cell that you have tried changes nothing.")]
