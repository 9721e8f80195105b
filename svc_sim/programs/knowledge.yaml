# What categories are for, where they are found, and how areas and rooms are known.

# Each purpose completes "I want to ...". Those `by` plainly serve it. Those `arguably` could be said
# to, or could be taken for one that does, so they are never a right or a wrong answer. `part` is
# the one part that a person touches or uses for it, and every category of `by` has it.
uses:
  sit down:
    by: [chair, office chair, armchair, sofa, stool, bench]
    arguably: [ottoman, bed, toilet, rug, pillow, dog bed, bathtub, coffee table, side table]
    part: seat
  lie down and sleep:
    by: [bed]
    arguably: [sofa, armchair, bench, ottoman, rug, pillow, dog bed, bathtub]
  rest my head on something soft:
    by: [pillow]
    arguably: [bed, sofa, armchair, ottoman, dog bed, teddy bear, towel, rug, backpack, bench,
      office chair, chair, stool, laundry basket]
  put my feet up:
    by: [ottoman]
    arguably: [stool, bench, sofa, armchair, bed, chair, office chair, coffee table, side table,
      nightstand, desk, dining table, conference table, pillow, box, suitcase, dog bed]
  sit at a table to eat:
    by: [dining table]
    arguably: [conference table, desk, coffee table, side table, kitchen counter, chair, stool,
      bench, office chair, armchair, sofa, plate, bowl, cart]
  do some paperwork:
    by: [desk]
    arguably: [dining table, conference table, coffee table, side table, kitchen counter, dresser,
      nightstand, office chair, chair, laptop, monitor, keyboard, printer, book, table lamp]
  hold a meeting round a table:
    by: [conference table]
    arguably: [dining table, desk, coffee table, side table, kitchen counter, office chair, chair,
      whiteboard, projector, projector screen, tv, laptop, telephone]
  chop vegetables:
    by: [kitchen counter]
    arguably: [dining table, conference table, desk, coffee table, side table, cabinet, cart, sink,
      stove, plate, dresser]
  put my clothes away:
    by: [wardrobe, dresser]
    arguably: [cabinet, nightstand, coat rack, shelving unit, bookshelf, laundry basket, suitcase,
      backpack, box, tv stand, ottoman, desk, kitchen counter, washing machine, dryer, cart]
  hang up my coat:
    by: [coat rack, wardrobe]
    arguably: [cabinet, chair, office chair, door, towel, dresser, shelving unit]
  shelve a book:
    by: [bookshelf, shelving unit]
    arguably: [cabinet, tv stand, nightstand, wardrobe, dresser, desk, cart, fireplace, side table,
      coffee table, book]
  pull a drawer open:
    by: [dresser, nightstand]
    arguably: [desk, kitchen counter, cabinet, wardrobe, tv stand, stove, washing machine, dryer,
      sink, side table, coffee table, refrigerator, printer, safe, bed, cart]
    part: handle
  lock my valuables away:
    by: [safe]
    arguably: [cabinet, wardrobe, dresser, nightstand, desk, suitcase, tv stand, box, door,
      microwave]
  keep food cold:
    by: [refrigerator]
  get something cold out:
    by: [refrigerator]
    arguably: [bottle, sink]
    part: handle
  heat up some food:
    by: [stove, microwave]
    arguably: [toaster, pot, pan, kettle, fireplace, coffee machine, radiator]
  put a pan on the heat:
    by: [stove]
    arguably: [pan, pot, fireplace, microwave]
    part: burner
  cook some soup:
    by: [stove, pot]
    arguably: [microwave, pan, kettle, bowl, fireplace, kitchen counter]
  fry an egg:
    by: [stove, pan]
    arguably: [pot, microwave, fireplace, kitchen counter]
  toast some bread:
    by: [toaster]
    arguably: [stove, pan, microwave, fireplace, bread]
  boil water:
    by: [kettle, stove]
    arguably: [pot, pan, microwave, coffee machine, fireplace, sink]
  brew some coffee:
    by: [coffee machine]
    arguably: [kettle, stove, pot, microwave, mug]
  pick up something hot safely:
    by: [pan, pot, kettle, mug]
    arguably: [towel, coffee machine, bowl, plate, paper towel roll, stove, microwave, candle]
    part: handle
  have a drink:
    by: [mug, bottle]
    arguably: [sink, refrigerator, kettle, coffee machine, bowl, cart, vase, soap dispenser,
      spray bottle, bathtub]
  dish up some food:
    by: [plate, bowl]
    arguably: [pot, pan, mug, dining table, kitchen counter, cart, stove, cabinet]
  have a snack:
    by: [apple, bread]
    arguably: [refrigerator, bowl, plate, toaster, microwave, stove, pot, pan, cabinet,
      kitchen counter, dining table]
  wash my hands:
    by: [sink]
    arguably: [bathtub, soap dispenser, towel, kitchen counter, bowl, bottle]
  turn on the water:
    by: [sink, bathtub]
    arguably: [toilet, washing machine, kettle, coffee machine, kitchen counter, radiator]
    part: tap
  get some soap:
    by: [soap dispenser]
    arguably: [sink, bathtub, bottle, spray bottle, washing machine]
    part: pump
  take a bath:
    by: [bathtub]
    arguably: [sink, towel, soap dispenser]
  go to the lavatory:
    by: [toilet]
    arguably: [toilet paper]
  dry my hands:
    by: [towel, paper towel roll]
    arguably: [tissue box, toilet paper, radiator, fan, fireplace, dryer, laundry basket, sink]
  blow my nose:
    by: [tissue box, toilet paper]
    arguably: [paper towel roll, towel, sink, box]
  see my reflection:
    by: [mirror]
    arguably: [window, tv, monitor, cell phone, laptop, painting, photo frame, whiteboard]
    part: glass
  wash a load of clothes:
    by: [washing machine]
    arguably: [dryer, sink, bathtub, laundry basket]
  dry wet clothes:
    by: [dryer]
    arguably: [washing machine, radiator, fireplace, fan, coat rack, towel, laundry basket]
  drop off dirty clothes:
    by: [laundry basket]
    arguably: [washing machine, dryer, trash can, box, cart, suitcase, backpack]
  throw something away:
    by: [trash can]
    arguably: [laundry basket, box, toilet, fireplace]
  clean the floor:
    by: [vacuum cleaner]
    arguably: [spray bottle, paper towel roll, towel, plunger, sink, soap dispenser, tissue box,
      toilet paper]
  clean a surface:
    by: [spray bottle, paper towel roll]
    arguably: [towel, tissue box, toilet paper, soap dispenser, vacuum cleaner, sink, bottle]
  unblock a drain:
    by: [plunger]
    arguably: [spray bottle, kettle, vacuum cleaner, sink, bathtub, toilet]
    part: handle
  get more light:
    by: [floor lamp, table lamp, ceiling light]
    arguably: [window, candle, fireplace, cell phone, projector, door, doorway]
  warm myself:
    by: [radiator, fireplace]
    arguably: [stove, bed, bathtub, candle, kettle, coffee machine, dryer, towel, fan, wardrobe]
  feel a cool breeze:
    by: [fan]
    arguably: [window, door, doorway, refrigerator]
  look outside:
    by: [window]
    arguably: [door, doorway]
    part: pane
  open the way out of the room:
    by: [door]
    arguably: [doorway, window]
    part: handle
  watch a film:
    by: [tv]
    arguably: [monitor, laptop, projector, projector screen, cell phone, remote control, tv stand,
      sofa, armchair, whiteboard]
    part: screen
  change the channel:
    by: [remote control]
    arguably: [tv, monitor, cell phone, projector, telephone, laptop, tv stand]
    part: button
  type an email:
    by: [laptop, keyboard]
    arguably: [monitor, cell phone, desk, tv]
    part: key
  read something on a computer:
    by: [laptop, monitor]
    arguably: [tv, keyboard, cell phone, desk, projector, projector screen]
    part: screen
  print a document:
    by: [printer]
    arguably: [laptop, monitor, keyboard, cell phone, projector]
  show slides to a group:
    by: [projector, projector screen]
    arguably: [tv, monitor, laptop, whiteboard]
  sketch an idea for a group:
    by: [whiteboard]
    arguably: [projector screen, projector, laptop, monitor, tv, desk, conference table]
    part: board
  make a call:
    by: [telephone, cell phone]
    arguably: [laptop, monitor, remote control]
  check the time:
    by: [wall clock, alarm clock]
    arguably: [cell phone, laptop, monitor, tv, microwave, stove, telephone, coffee machine]
  be woken up on time:
    by: [alarm clock]
    arguably: [cell phone, telephone, wall clock, laptop]
  read a story:
    by: [book]
    arguably: [bookshelf, shelving unit, laptop, monitor, cell phone, armchair, sofa, table lamp,
      floor lamp]
  play some music by hand:
    by: [piano, guitar]
    arguably: [keyboard, laptop, cell phone]
  play a tune on the keys:
    by: [piano]
    arguably: [keyboard, guitar, laptop]
    part: key
  practise a sport:
    by: [basketball, baseball bat, tennis racket]
  cuddle a toy:
    by: [teddy bear]
    arguably: [pillow, statue, basketball, dog bed]
  look at some art:
    by: [painting, statue]
    arguably: [photo frame, vase, book, bookshelf, tv, monitor, laptop, rug, mirror, whiteboard]
  look at a family photo:
    by: [photo frame]
    arguably: [painting, cell phone, laptop, monitor, tv, book]
    part: picture
  put cut flowers in water:
    by: [vase]
    arguably: [bottle, mug, bowl, pot, pan, kettle, sink, bathtub, plant]
  do some watering:
    by: [plant]
    arguably: [vase, sink, bathtub, spray bottle, bottle, kettle, pot, mug]
  light a flame:
    by: [candle, fireplace]
    arguably: [stove]
  pack for a trip:
    by: [suitcase, backpack]
    arguably: [box, wardrobe, dresser, laundry basket, cabinet]
  pack things up for moving house:
    by: [box]
    arguably: [suitcase, backpack, laundry basket, cart, trash can, tissue box]
  wheel a load along:
    by: [cart]
    arguably: [suitcase, office chair, shelving unit, vacuum cleaner]
    part: handle
  settle the dog for the night:
    by: [dog bed]
    arguably: [rug, pillow, bed, sofa, armchair, ottoman, laundry basket, box]

# By type of room: `signs` tell a viewer which room it is (with none, it is never named), and
# `usual` would not surprise one. Only the usual are ever called absent, so all are easy to spot.
rooms:
  living room:
    signs: [sofa]
    usual: [sofa, armchair, coffee table, tv, bookshelf, plant, floor lamp, table lamp, fireplace,
      piano, guitar, fan, dog bed, coat rack, radiator, painting, wall clock, mirror, rug, desk,
      dining table, laptop]
  bedroom:
    signs: [bed]
    usual: [bed, wardrobe, dresser, desk, armchair, bookshelf, mirror, table lamp, floor lamp,
      plant, painting, tv, radiator, guitar, fan, laundry basket, suitcase, backpack, trash can,
      rug, wall clock, teddy bear]
  kitchen:
    signs: [stove, refrigerator]
    usual: [stove, refrigerator, microwave, toaster, kettle, coffee machine, dining table, stool,
      trash can, shelving unit, cart, plant, radiator, washing machine, wall clock, painting, towel]
  dining room:
    signs: [dining table]
    usual: [dining table, plant, floor lamp, cart, bookshelf, fireplace, radiator, bench, piano,
      painting, wall clock, mirror, fan]
  office:
    signs: [desk]
    usual: [desk, bookshelf, trash can, plant, floor lamp, table lamp, coat rack, fan, radiator,
      backpack, sofa, rug, whiteboard, painting, wall clock, printer, laptop]
  meeting room: &meeting
    signs: [conference table]
    usual: [whiteboard, projector screen, tv, plant, trash can, coat rack, cart, radiator,
      bookshelf, floor lamp, fan, wall clock, painting, laptop, coffee machine, printer]
  conference room: *meeting
  bathroom:
    signs: [toilet, bathtub]
    usual: [toilet, bathtub, mirror, towel, laundry basket, trash can, shelving unit,
      washing machine, radiator, rug, plant, stool]
  laundry room:
    signs: [washing machine, dryer]
    usual: [washing machine, laundry basket, shelving unit, vacuum cleaner, trash can, towel,
      wall clock, cart, radiator]
  storage room:
    signs: []
    usual: [shelving unit, suitcase, vacuum cleaner, cart, fan, guitar, backpack]
  hallway:
    signs: []
    usual: [coat rack, bench, plant, rug, radiator, suitcase, painting, mirror, wall clock]

# An area is the first category, with the rest where they stand close by.
areas:
  sleeping area: [bed, nightstand]
  dining area: [dining table, chair, bench]
  seating area: [sofa, coffee table]
  work area: [desk, office chair, chair]
  cooking area: [stove]
  meeting area: [conference table, office chair, chair]
  laundry area: [washing machine, dryer]
  bathing area: [bathtub]

# None of a group is called absent while another is there.
look_alike:
  - [chair, office chair, armchair]
  - [armchair, sofa]
  - [sofa, bench]
  - [stool, ottoman, bench]
  - [stool, chair]
  - [stool, side table]
  - [bench, coffee table, ottoman]
  - [dining table, conference table, desk]
  - [coffee table, side table]
  - [side table, nightstand]
  - [wardrobe, cabinet]
  - [dresser, cabinet, nightstand, tv stand]
  - [cabinet, kitchen counter]
  - [bookshelf, shelving unit]
  - [shelving unit, cart]
  - [safe, microwave]
  - [washing machine, dryer]
  - [floor lamp, table lamp]
  - [tv, monitor]
  - [monitor, laptop]
  - [whiteboard, projector screen]
  - [painting, photo frame]
  - [wall clock, alarm clock]
  - [trash can, laundry basket]
  - [suitcase, backpack]
  - [printer, projector]
  - [kettle, coffee machine]
  - [kettle, pot, pan]
  - [plant, vase]
  - [dog bed, pillow]
  - [towel, paper towel roll]
  - [bottle, spray bottle, soap dispenser]
  - [telephone, cell phone, remote control]
  - [door, doorway]
