# Frozen: `evaluate` refuses it once edited. Use `protocols build --start` on a copy.
format_version: 1
hash: b167ae60260768703c4d87d861f6371ef84adbadf18db32f7834f59898c046d6
benchmark: RoboSpatial-Home
layout: robospatial
tasks:
- task: boolean
  status: reused
  form: boolean
  protocol: relation_zone_boolean
  reader_hash: b3d009ff99ca8390368d66379942609ec280f8e69ecba93784f165d674271d47
  definition: |
    name: relation_zone_boolean
    uses: relation_zone_boolean
    prompt: |-
      {question}
      Answer in three marks. Wash with translucent green (#00FF00) all the places where the first object would have to be for the relation to hold. On top, put one solid magenta (#FF00FF) disc where the first object really is, and one cyan (#00FFFF) disc on the second. Write no words, ticks or crosses. Move nothing, and keep the picture's framing.
- task: points
  status: reused
  form: points
  protocol: agentic_point_marker
  reader_hash: 619764a4beb22ce8de713b027f8f91683864746fad96431e64777669365d5e3b
  definition: |
    name: agentic_point_marker
    uses: agentic_point_marker
    prompt: |-
      {question}
      Answer by drawing exactly one small, solid cyan (#00FFFF) dot there. Change nothing else, and keep the picture's framing.
