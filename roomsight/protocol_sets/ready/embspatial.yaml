# Frozen: `evaluate` refuses it once edited. Use `protocols build --start` on a copy.
format_version: 1
hash: b4da0abd76a6979cd6f8f0d04f1a2daa7709804ce95d16e98fbd001e4044f4ee
benchmark: EmbSpatial-Bench
layout: embspatial
tasks:
- task: close
  status: reused
  family: close
  protocol: marked_object_choice
  reader_hash: 3834358fd7322dd494e64cb6770cd0853ff42090e326e70a244e71c8584602b2
  definition: |
    name: marked_object_choice
    uses: marked_object_choice
    prompt: |-
      {question}
      Answer by drawing one thick, solid magenta (#FF00FF) outline round the one object that you choose. Write no words or letters. Change nothing else, and keep the picture's framing.
- task: far
  status: reused
  family: far
  protocol: marked_object_choice
  reader_hash: 3834358fd7322dd494e64cb6770cd0853ff42090e326e70a244e71c8584602b2
  definition: |
    name: marked_object_choice
    uses: marked_object_choice
    prompt: |-
      {question}
      Answer by drawing one thick, solid magenta (#FF00FF) outline round the one object that you choose. Write no words or letters. Change nothing else, and keep the picture's framing.
- task: others
  status: reused
  protocol: dual_anchor_relation
  reader_hash: c3331a8586aeef9fadd6a9a9db8984a5012fb842f9ddbcc9f9452c7466561895
  definition: |
    name: dual_anchor_relation
    uses: dual_anchor_relation
    prompt: |-
      {question}
      Answer by outlining the object asked about in thick, solid magenta (#FF00FF), and the object that it is compared with in cyan (#00FFFF). Write no words. Change nothing else, and keep the picture's framing.
