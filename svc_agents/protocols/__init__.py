"""The builder of drawing protocols, for benchmarks that have none."""
