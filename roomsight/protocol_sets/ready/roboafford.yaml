# Frozen: `evaluate` refuses it once edited. Use `protocols build --start` on a copy.
format_version: 1
hash: 4da20826af8f6f7301027086ca0d8b8d95610ee358a5b1a7028caa895975ecbe
benchmark: RoboAfford-Eval
layout: roboafford
tasks:
- task: all
  status: reused
  protocol: agentic_point_marker
  reader_hash: 619764a4beb22ce8de713b027f8f91683864746fad96431e64777669365d5e3b
  definition: |
    name: agentic_point_marker
    uses: agentic_point_marker
    prompt: |-
      {question}
      Answer by drawing exactly one small, solid cyan (#00FFFF) dot there. Change nothing else, and keep the picture's framing.
