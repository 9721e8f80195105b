"""Building drawing protocols for a benchmark."""

from roomsight.client.backend import Calls


class BuildingCalls(Calls):
    pass
