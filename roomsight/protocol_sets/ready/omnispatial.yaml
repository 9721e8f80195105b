# Frozen: `evaluate` refuses it once edited. Use `protocols build --start` on a copy.
format_version: 1
hash: 501801d7e263d799dec492bda17558280bcc2f28327cc3a810d097336a7a531f
benchmark: OmniSpatial
layout: omnispatial
tasks:
- task: all
  status: fallback
  protocol: agentic_vlm_protocol
  reader_hash: 5a0280712f8bd74e8342ac0c9a8cd5ee73b2281c1b0d8809457ae55a052a94a7
  definition: |
    name: agentic_vlm_protocol
    uses: agentic_vlm_protocol
    prompt: |-
      {question}
      Answer by drawing the evidence on the picture: outlines round the things concerned, arrows, a path, or a trial placement at true scale, so that someone who has not seen the question can tell the answer. Write no option letter, verdict, tick or cross.
