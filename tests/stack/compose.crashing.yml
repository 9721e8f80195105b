services:
  sim-worker:
    environment:
      PYTHONPATH: /crashing
    volumes: ["./tests/stack/crashing:/crashing:ro"]
