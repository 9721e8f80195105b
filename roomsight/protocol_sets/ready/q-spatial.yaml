# Frozen: `evaluate` refuses it once edited. Use `protocols build --start` on a copy.
format_version: 1
hash: 9bdc819fc0c1d86d3a28a9eb29f23d145534f34ddbacbad8b35bf6eed17e10ad
benchmark: Q-Spatial Bench
layout: q-spatial
tasks:
- task: all
  status: reused
  protocol: grounded_dimension
  reader_hash: 0c0d684e90142cbfc2f4a6d3818fd6220d6ceca58624b919be0280a008389163
  definition: |
    name: grounded_dimension
    uses: grounded_dimension
    prompt: |-
      {question}
      Answer as in a technical drawing. Outline the object in magenta (#FF00FF), and any second object in cyan (#00FFFF). Draw one yellow (#FFFF00) double arrow along the length asked for. Beside it put one white tag that holds, in black, only the real length and its unit, such as {unit}. Change nothing else, and keep the picture's framing.
