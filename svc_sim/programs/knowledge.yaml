# What categories are for, where they are found, and how areas and rooms are known.

uses:
  sit down:
    by: [chair, office chair, armchair, sofa, stool, bench]
    arguably: [ottoman, bed, toilet, rug, pillow, dog bed, bathtub]
    part: seat

# By type of room: `signs` tell a viewer which room it is, and `usual` would not surprise one.
rooms:
  bedroom:
    signs: [bed]
    usual: [bed, nightstand, wardrobe, dresser, desk, mirror, table lamp, plant, painting, tv]

# An area is the first category, with the rest where they stand close by.
areas:
  sleeping area: [bed, nightstand]
  dining area: [dining table, chair]
  seating area: [sofa, coffee table]
  work area: [desk, office chair, chair]
  cooking area: [stove]

# None of a group is called absent while another is there.
look_alike:
  - [chair, office chair, armchair, stool, bench, sofa, ottoman]
