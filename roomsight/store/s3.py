"""An artifact store in MinIO, or any S3. It uses only plain S3 calls."""

import io
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, BinaryIO, cast
from urllib.parse import urlsplit

import certifi
import minio
import urllib3
from minio.error import MinioException, S3Error

from roomsight.store.base import MissingKeyError, Store, StoreUnavailableError, checked_key
from roomsight.store.bundles import pack, unpack
from roomsight.store.folder import replacing, scratch_store

_PART_BYTES = 32 * 2**20
_CONNECTIONS = 32


class _Body(io.RawIOBase):
    """A response's bytes. A break is an outage, wherever the reader happens to be."""

    def __init__(self, response: urllib3.BaseHTTPResponse) -> None:
        self._response = response

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return self._response.readinto(buffer)
        except urllib3.exceptions.HTTPError:
            raise StoreUnavailableError("the object store broke off a reply") from None


class S3Store(Store):
    """Make it in the process that uses it: its connections do not survive a fork."""

    def __init__(
        self, url: str, endpoint: str, access_key: str, secret_key: str, region: str = "us-east-1"
    ) -> None:
        """`url` is `s3://bucket` or `s3://bucket/prefix`."""
        where, server = urlsplit(url), urlsplit(endpoint)
        self._bucket = where.netloc
        self._prefix = f"{where.path.strip('/')}/".lstrip("/")
        # The SDK's own pool waits five minutes for a server that is gone.
        pool = urllib3.PoolManager(
            timeout=urllib3.Timeout(connect=3, read=15),
            retries=urllib3.Retry(total=1, status_forcelist=(500, 502, 503, 504)),
            maxsize=_CONNECTIONS,
            ca_certs=os.environ.get("SSL_CERT_FILE") or certifi.where(),
        )
        self._client = minio.Minio(
            endpoint=server.netloc,
            access_key=access_key,
            secret_key=secret_key,
            secure=server.scheme == "https",
            region=region,
            http_client=pool,
        )

    def write(self, key: str, stream: IO[bytes], size: int) -> None:
        with self._translated(key):
            self._client.put_object(
                bucket_name=self._bucket,
                object_name=self._name(key),
                data=cast(BinaryIO, stream),
                length=size,
                part_size=_PART_BYTES,
                num_parallel_uploads=1,
            )

    @contextmanager
    def open(self, key: str) -> Iterator[IO[bytes]]:
        with self._translated(key):
            response = self._client.get_object(
                bucket_name=self._bucket, object_name=self._name(key)
            )
            try:
                yield io.BufferedReader(_Body(response), 2**18)
            finally:
                response.close()
                response.release_conn()

    def exists(self, key: str) -> bool:
        try:
            with self._translated(key):
                self._client.stat_object(bucket_name=self._bucket, object_name=self._name(key))
        except MissingKeyError:
            return False
        return True

    def keys(self, prefix: str) -> Iterator[str]:
        with self._translated(prefix):
            for found in self._client.list_objects(
                bucket_name=self._bucket, prefix=self._prefix + prefix, recursive=True
            ):
                yield str(found.object_name).removeprefix(self._prefix)

    def download(self, key: str, path: Path) -> None:
        with self.open(key) as stream, replacing(path) as draft, draft.open("wb") as file:
            shutil.copyfileobj(stream, file)

    @contextmanager
    def new_bundle(self, key: str) -> Iterator[Store]:
        # One object for a hundred frames: a request costs more than a frame's bytes do.
        with scratch_store() as files, tempfile.TemporaryFile() as packed:
            yield files
            pack(files, packed)
            size = packed.tell()
            packed.seek(0)
            self.write(f"{key}.tar", packed, size)

    def read_bundle(self, key: str) -> Iterator[tuple[str, IO[bytes]]]:
        with self.open(f"{key}.tar") as stream:
            yield from unpack(stream.read)

    def prepare(self) -> None:
        with self._translated(""):
            if not self._client.bucket_exists(bucket_name=self._bucket):
                try:
                    self._client.make_bucket(bucket_name=self._bucket)
                except S3Error as error:
                    if error.code != "BucketAlreadyOwnedByYou":
                        raise

    def _name(self, key: str) -> str:
        return self._prefix + checked_key(key)

    @contextmanager
    def _translated(self, key: str) -> Iterator[None]:
        try:
            yield
        except (MinioException, urllib3.exceptions.HTTPError) as error:
            code = error.code if isinstance(error, S3Error) else type(error).__name__
            if code == "NoSuchKey":
                raise MissingKeyError(key) from None
            raise StoreUnavailableError(f"the object store is unavailable ({code})") from None
