"""Job records in the store."""

from roomsight.errors import InputError
from roomsight.hashing import hash_values
from roomsight.records.base import Record
from roomsight.records.job import JOB_FORMAT, JobRecord, JobResult
from roomsight.store import Store


def job_id(kind: str, spec: Record) -> str:
    # Defaults are left out, so that a setting added later does not rename old jobs.
    return hash_values(kind, spec.model_dump(mode="json", exclude_defaults=True))[:20]


def record_key(job: str) -> str:
    return f"jobs/{job}/job.json"


def job_record(kind: str, spec: Record) -> JobRecord:
    return JobRecord(id=job_id(kind, spec), kind=kind, spec=spec.model_dump(mode="json"))


def submit(store: Store, kind: str, spec: Record) -> JobRecord:
    """Record a job. Submitting the same one again changes nothing."""
    record = job_record(kind, spec)
    if not store.exists(record_key(record.id)):
        store.save(record_key(record.id), record)
    return record


def load_job(store: Store, job: str) -> JobRecord:
    record = store.load(record_key(job), JobRecord)
    if record.format_version > JOB_FORMAT:
        raise InputError(f"job {job} has format {record.format_version}: upgrade Roomsight")
    return record


def save_result(store: Store, job: str, result: JobResult) -> None:
    store.save(_result_key(job), result)


def load_result(store: Store, job: str) -> JobResult | None:
    """None until the job has finished."""
    return store.load(_result_key(job), JobResult) if store.exists(_result_key(job)) else None


def _result_key(job: str) -> str:
    return f"jobs/{job}/result.json"
