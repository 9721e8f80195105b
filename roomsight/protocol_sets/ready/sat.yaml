# Frozen: `evaluate` refuses it once edited. Use `protocols build --start` on a copy.
format_version: 1
hash: b8d0947eab77bcc861b3079a68bfed9d14bd37004aa87401f005dc01f966d8b3
benchmark: SAT
layout: sat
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
- task: goal_aim
  status: reused
  family: goal_aim
  protocol: dual_anchor_relation
  reader_hash: c3331a8586aeef9fadd6a9a9db8984a5012fb842f9ddbcc9f9452c7466561895
  definition: |
    name: dual_anchor_relation
    uses: dual_anchor_relation
    prompt: |-
      {question}
      Answer by outlining the object asked about in thick, solid magenta (#FF00FF), and the object that it is compared with in cyan (#00FFFF). Write no words. Change nothing else, and keep the picture's framing.
- task: perspective
  status: reused
  family: perspective
  protocol: dual_anchor_relation
  reader_hash: c3331a8586aeef9fadd6a9a9db8984a5012fb842f9ddbcc9f9452c7466561895
  definition: |
    name: dual_anchor_relation
    uses: dual_anchor_relation
    prompt: |-
      {question}
      Answer by outlining the object asked about in thick, solid magenta (#FF00FF), and the object that it is compared with in cyan (#00FFFF). Write no words. Change nothing else, and keep the picture's framing.
- task: others
  status: fallback
  protocol: agentic_vlm_protocol
  reader_hash: 5a0280712f8bd74e8342ac0c9a8cd5ee73b2281c1b0d8809457ae55a052a94a7
  definition: |
    name: agentic_vlm_protocol
    uses: agentic_vlm_protocol
    prompt: |-
      {question}
      Answer by drawing the evidence on the picture: outlines round the things concerned, arrows, a path, or a trial placement at true scale, so that someone who has not seen the question can tell the answer. Write no option letter, verdict, tick or cross.
