"""The Python API. It does all that the command line does."""

from roomsight.client.api import Client
from roomsight.client.spec import GenerateOptions

__all__ = ["Client", "GenerateOptions"]
