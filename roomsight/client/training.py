"""Fine-tuning a model."""

from roomsight.client.backend import Calls


class TrainingCalls(Calls):
    pass
