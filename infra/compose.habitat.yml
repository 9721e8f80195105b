# Sim workers that have habitat-sim: see docs/habitat.md. Any worker may be given any step, so a
# profile's worker stands in for the plain one.

x-habitat: &habitat
  extends: { file: docker-compose.yml, service: sim-worker }
  image: ${ROOMSIGHT_HABITAT_WORKER_IMAGE:-roomsight-habitat-worker}
  build:
    dockerfile: infra/habitat.Dockerfile
    target: worker
    args:
      WORKER_IMAGE: ${ROOMSIGHT_SIM_WORKER_IMAGE:-roomsight-sim-worker}

services:
  sim-worker:
    deploy: { replicas: 0 }

  habitat-worker:
    <<: *habitat
    profiles: [habitat]

  habitat-gpu-worker:
    <<: *habitat
    profiles: [habitat-gpu]
    environment:
      NVIDIA_DRIVER_CAPABILITIES: compute,graphics,utility
      ROOMSIGHT_HABITAT_GPU: "0"
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]
