"""A drawing protocol, composed from the parser's operators."""

BLUE_DOT = """
name: blue_dot
summary: one blue dot on the place
prompt: |-
  {question}
  Answer by drawing one small, solid blue (#0000FF) dot there. Change nothing else.
pipeline:
  steps:
    - {id: drawn, op: load_generated}
    - {id: blue, op: added_color_mask, params: {color: blue}}
    - {id: dot, op: select_shape, inputs: [blue]}
    - {id: centre, op: component_centroid, inputs: [dot]}
    - {id: place, op: normalize_point, inputs: [centre, drawn]}
  output: place
"""
