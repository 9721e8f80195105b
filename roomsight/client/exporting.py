"""Exporting datasets to other tools' formats."""

from roomsight.client.backend import Calls


class ExportingCalls(Calls):
    pass
