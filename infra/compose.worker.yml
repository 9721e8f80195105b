# Used alone, on another machine: a worker for a stack that runs with compose.remote.yml.

services:
  sim-worker:
    image: ${ROOMSIGHT_SIM_WORKER_IMAGE:-roomsight-sim-worker}
    build:
      context: ..
      dockerfile: infra/Dockerfile
      target: sim-worker
      args:
        BASE_IMAGE: ${ROOMSIGHT_BASE_IMAGE:-debian:bookworm-slim}
    environment:
      ROOMSIGHT_REDIS_URL: redis://${ROOMSIGHT_STACK_HOST:?give the address of the stack}:${ROOMSIGHT_REDIS_PORT:-6379}/0
      ROOMSIGHT_REDIS_PASSWORD: ${ROOMSIGHT_REDIS_PASSWORD:?give the same value as on the stack}
      ROOMSIGHT_STORE: s3://roomsight
      ROOMSIGHT_S3_ENDPOINT: http://${ROOMSIGHT_STACK_HOST:-}:${ROOMSIGHT_S3_PORT:-9000}
      ROOMSIGHT_S3_ACCESS_KEY: ${ROOMSIGHT_S3_ACCESS_KEY:?give the same value as on the stack}
      ROOMSIGHT_S3_SECRET_KEY: ${ROOMSIGHT_S3_SECRET_KEY:?give the same value as on the stack}
      ROOMSIGHT_CONCURRENCY: ${ROOMSIGHT_CONCURRENCY:-}
      ROOMSIGHT_LOG_LEVEL: ${ROOMSIGHT_LOG_LEVEL:-}
      ROOMSIGHT_METRICS_LISTEN: 127.0.0.1:${ROOMSIGHT_METRICS_PORT:-9101}
    # So that the stack's address may be the near end of a tunnel, on this machine's loopback.
    network_mode: host
    init: true
    healthcheck: { interval: "${ROOMSIGHT_HEALTH_INTERVAL:-60s}", retries: 2 }
    read_only: true
    tmpfs: ["/tmp:mode=1777"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 60s
    logging:
      driver: json-file
      options: { max-size: 10m, max-file: "3" }
