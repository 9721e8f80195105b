# Makes a cheap job last through every fault, while the faults still land in real work.
services:
  sim-worker:
    cpus: 0.4
