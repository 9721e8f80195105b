"""Scripts that are copied into exports. They run where Roomsight is not installed."""
