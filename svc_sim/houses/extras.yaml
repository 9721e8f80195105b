# What a room may hold besides its essentials, with weights. Each room draws a few categories of
# each kind: furniture on the `floor`, things hung on the `wall`, and `small` things on furniture.

rooms:
  living room:
    floor: {bookshelf: 5, cabinet: 3, plant: 6, floor lamp: 3, fireplace: 2, armchair: 1,
      radiator: 2, shelving unit: 1, guitar: 2, fan: 1.5, dog bed: 2, coat rack: 1.5, box: 1,
      trash can: 1, vacuum cleaner: 1, bench: 1, backpack: 1, suitcase: 0.5, basketball: 0.7,
      cart: 0.5, stool: 0.7}
    wall: {painting: 8, wall clock: 3, mirror: 2}
    small: {remote control: 3, vase: 4, book: 3, mug: 3, bottle: 2, bowl: 2, candle: 3, statue: 3,
      photo frame: 2, table lamp: 4, laptop: 2, telephone: 1.5, tissue box: 2, apple: 1,
      cell phone: 1, teddy bear: 1}
  bedroom:
    floor: {bookshelf: 2, plant: 3, floor lamp: 2, armchair: 2, radiator: 2, guitar: 2, fan: 2,
      laundry basket: 3, suitcase: 3, backpack: 3, box: 2, trash can: 2, dog bed: 1, safe: 0.7,
      coat rack: 1, basketball: 1.2, baseball bat: 1, shelving unit: 1, rug: 2, ottoman: 1,
      chair: 1}
    wall: {painting: 6, mirror: 4, wall clock: 2}
    small: {alarm clock: 6, teddy bear: 4, book: 4, photo frame: 2, mug: 1.5, cell phone: 2,
      tissue box: 2, vase: 2, candle: 2, table lamp: 2, laptop: 1, statue: 1, bottle: 1,
      tennis racket: 1}
  kitchen:
    floor: {trash can: 7, shelving unit: 2, cart: 2, plant: 2, radiator: 1.5, stool: 1, box: 1,
      dog bed: 0.7, washing machine: 1, rug: 1, fan: 0.5, vacuum cleaner: 0.7}
    wall: {wall clock: 5, painting: 3, towel: 3}
    small: {microwave: 9, toaster: 6, kettle: 6, coffee machine: 6, pot: 3, pan: 3, bowl: 4,
      plate: 2, mug: 4, bottle: 4, apple: 3, bread: 3, paper towel roll: 3, soap dispenser: 1,
      spray bottle: 1, vase: 1}
  dining room:
    floor: {plant: 6, floor lamp: 3, cart: 3, shelving unit: 2, bookshelf: 2, fireplace: 2,
      radiator: 3, bench: 2, side table: 2, cabinet: 1, fan: 1, dog bed: 1, coat rack: 1,
      trash can: 1, stool: 1, guitar: 0.7, vacuum cleaner: 0.7, backpack: 0.3, suitcase: 0.3}
    wall: {painting: 8, wall clock: 4, mirror: 3}
    small: {vase: 6, candle: 5, bowl: 5, bottle: 5, mug: 3, bread: 3, apple: 3, statue: 3, pot: 1,
      table lamp: 2, photo frame: 1, kettle: 1, telephone: 1, tissue box: 1, laptop: 1,
      cell phone: 0.5, book: 0.5, coffee machine: 0.5, teddy bear: 0.3}
  office:
    floor: {bookshelf: 6, cabinet: 6, trash can: 6, plant: 5, shelving unit: 2, floor lamp: 2,
      safe: 2.5, box: 3, coat rack: 2, fan: 2, radiator: 2, backpack: 2.5, sofa: 1.5, armchair: 1,
      suitcase: 1, rug: 2, guitar: 0.7, side table: 1}
    wall: {whiteboard: 2, painting: 5, wall clock: 4}
    small: {printer: 6, telephone: 5, table lamp: 4, mug: 5, book: 3, laptop: 2, bottle: 2,
      photo frame: 2, statue: 1.5, tissue box: 1.5, cell phone: 1, apple: 1, vase: 1,
      coffee machine: 1}
  meeting room:
    floor: {cabinet: 7, plant: 6, trash can: 6, coat rack: 3, cart: 2, radiator: 2, bookshelf: 2,
      floor lamp: 1.5, sofa: 1.5, bench: 1, side table: 2, fan: 1.5, backpack: 2.5, suitcase: 1.5,
      box: 1.5, stool: 1}
    wall: {whiteboard: 3, wall clock: 6, painting: 4}
    small: {laptop: 6, mug: 5, bottle: 5, telephone: 5, book: 2, coffee machine: 3, printer: 2,
      remote control: 2, tissue box: 2, vase: 2, kettle: 1, statue: 1, cell phone: 1, bowl: 1}
  bathroom:
    floor: {laundry basket: 4, trash can: 3, shelving unit: 2, washing machine: 2,
      radiator: 2, rug: 3, plant: 1, stool: 1}
    wall: {towel: 12, painting: 1, wall clock: 0.5}
    small: {toilet paper: 5, soap dispenser: 5, spray bottle: 3, tissue box: 2, candle: 2, vase: 1}
  laundry room:
    floor: {laundry basket: 8, shelving unit: 4, cabinet: 3, vacuum cleaner: 4, box: 2, cart: 1,
      trash can: 2, stool: 1, radiator: 1, fan: 1, plunger: 1}
    wall: {towel: 5, wall clock: 2}
    small: {spray bottle: 6, paper towel roll: 3, soap dispenser: 2, toilet paper: 2, bottle: 1,
      tissue box: 1}
  storage room:
    floor: {box: 12, suitcase: 5, vacuum cleaner: 4, safe: 2, cart: 2, fan: 2, cabinet: 2, stool: 1,
      basketball: 2, baseball bat: 2, backpack: 1, guitar: 1}
    wall: {wall clock: 1}
    small: {spray bottle: 3, paper towel roll: 2, toilet paper: 2, tennis racket: 2, bottle: 2,
      printer: 1, teddy bear: 1, statue: 1}
  hallway:
    floor: {coat rack: 6, bench: 4, cabinet: 4, plant: 4, rug: 3, radiator: 2, suitcase: 2,
      backpack: 2, side table: 2, floor lamp: 1}
    wall: {painting: 6, mirror: 5, wall clock: 2}
    small: {vase: 4, telephone: 3, bowl: 2, table lamp: 2, statue: 2, photo frame: 2}

# For categories that come in numbers: the chance of more than one, and the most in a room.
repeats:
  painting: [0.7, 5]
  plant: [0.6, 5]
  box: [0.65, 6]
  mug: [0.55, 6]
  bottle: [0.55, 6]
  book: [0.5, 5]
  candle: [0.5, 5]
  apple: [0.5, 5]
  bowl: [0.3, 4]
  plate: [0.5, 5]
  vase: [0.35, 4]
  photo frame: [0.45, 4]
  towel: [0.55, 4]
  toilet paper: [0.55, 5]
  spray bottle: [0.35, 4]
  stool: [0.4, 4]
  suitcase: [0.35, 4]
  backpack: [0.2, 3]
  laundry basket: [0.25, 3]
  trash can: [0.2, 4]
  bookshelf: [0.3, 4]
  cabinet: [0.25, 4]
  radiator: [0.3, 3]
  floor lamp: [0.2, 3]
  laptop: [0.2, 4]
  teddy bear: [0.25, 4]
  statue: [0.15, 3]
  whiteboard: [0.25, 3]
  guitar: [0.15, 3]
  table lamp: [0.15, 3]
  pot: [0.3, 3]
  pan: [0.2, 3]
  shelving unit: [0.25, 3]
  basketball: [0.2, 3]
  bench: [0.15, 2]
