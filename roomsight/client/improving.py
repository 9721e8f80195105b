"""Making data where a model is weak, and training on it."""

from roomsight.client.backend import Calls


class ImprovingCalls(Calls):
    pass
