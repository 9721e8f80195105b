"""Opening a Parquet file, whose damage may show only as it is read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from roomsight.errors import InputError
from roomsight.reading.columns import Columns


@contextmanager
def open_parquet(path: Path) -> Iterator[Any]:
    import pyarrow.parquet

    try:
        yield pyarrow.parquet.ParquetFile(path)
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"{path}: the Parquet file is truncated or damaged ({error})") from None


def wanted_columns(file: Any, columns: Columns, path: Path) -> list[str]:
    """Benchmarks keep their pictures in other columns, which are then never read."""
    found = columns.find(file.schema_arrow.names)
    if columns.required not in found:
        raise InputError(f"{path}: has no {columns.required!r} column")
    return list(dict.fromkeys(name for names in found.values() for name in names))
