# Override: publishes Redis and MinIO for workers on other machines (compose.worker.yml).
# Their traffic is not encrypted, so keep to a private network or a tunnel.

services:
  prepare:
    environment:
      ROOMSIGHT_REDIS_PASSWORD: ${ROOMSIGHT_REDIS_PASSWORD:?set it before publishing Redis}
      ROOMSIGHT_S3_ACCESS_KEY: ${ROOMSIGHT_S3_ACCESS_KEY:?set it before publishing MinIO}
      ROOMSIGHT_S3_SECRET_KEY: ${ROOMSIGHT_S3_SECRET_KEY:?set it before publishing MinIO}

  redis:
    ports: ["${ROOMSIGHT_REMOTE_BIND:-127.0.0.1}:${ROOMSIGHT_REDIS_PORT:-6379}:6379"]

  minio:
    ports: ["${ROOMSIGHT_REMOTE_BIND:-127.0.0.1}:${ROOMSIGHT_S3_PORT:-9000}:9000"]
