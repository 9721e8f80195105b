# Categories by usual mount. `sizes` is the smallest, typical and largest, each as depth, width and
# height in metres. `flags` names the true booleans. Other keys are the fields of `Category`.
# Words that fit several categories ("table", "lamp", "clock", "phone") are nobody's alias.

floor:
  bed:
    sizes: [[1.85, 0.85, 0.75], [2.1, 1.55, 1.05], [2.3, 2.05, 1.35]]
    flags: [has_front]
    variants: [bare]
    subtypes: [double bed, single bed, twin bed, queen bed, king bed]
    confusable_with: [pillow]
    absent_when_bare: [pillow]
  nightstand:
    sizes: [[0.32, 0.35, 0.42], [0.4, 0.48, 0.56], [0.5, 0.65, 0.72]]
    flags: [has_front, flat_top]
    aliases: [bedside table, night table, bedside cabinet]
    confusable_with: [side table, cabinet]
  wardrobe:
    sizes: [[0.5, 0.8, 1.75], [0.6, 1.25, 2], [0.68, 2.2, 2.3]]
    flags: [has_front, flat_top]
    aliases: [armoire]
    subtypes: [closet]
    confusable_with: [cabinet]
  dresser:
    sizes: [[0.38, 0.65, 0.68], [0.48, 1.15, 0.88], [0.58, 1.8, 1.3]]
    flags: [has_front, flat_top]
    aliases: [chest of drawers, bureau]
    confusable_with: [cabinet]
  desk:
    sizes: [[0.5, 0.9, 0.7], [0.65, 1.35, 0.75], [0.85, 1.9, 0.79]]
    flags: [has_front, flat_top]
    subtypes: [writing desk, office desk, computer desk, study desk]
  chair:
    sizes: [[0.42, 0.39, 0.76], [0.51, 0.46, 0.88], [0.6, 0.56, 1.05]]
    flags: [has_front]
    subtypes: [dining chair, kitchen chair, side chair]
  office chair:
    sizes: [[0.55, 0.55, 0.88], [0.64, 0.63, 1.05], [0.74, 0.72, 1.3]]
    flags: [has_front]
    aliases: [desk chair, swivel chair, task chair, computer chair]
    confusable_with: [chair]
  armchair:
    sizes: [[0.68, 0.68, 0.72], [0.85, 0.85, 0.88], [1.05, 1.1, 1.1]]
    flags: [has_front]
    aliases: [easy chair]
    subtypes: [lounge chair, accent chair, recliner]
    confusable_with: [chair]
  sofa:
    sizes: [[0.78, 1.4, 0.72], [0.92, 2.05, 0.86], [1.1, 2.8, 1.02]]
    flags: [has_front]
    variants: [bare]
    aliases: [couch, settee]
    subtypes: [loveseat]
    confusable_with: [pillow]
    absent_when_bare: [pillow]
  ottoman:
    sizes: [[0.4, 0.45, 0.33], [0.52, 0.68, 0.42], [0.8, 1, 0.48]]
    aliases: [footstool, pouf, pouffe, footrest]
    confusable_with: [stool]
  stool:
    sizes: [[0.3, 0.3, 0.42], [0.36, 0.36, 0.62], [0.44, 0.44, 0.8]]
    tied_axes: xy
    subtypes: [bar stool, counter stool]
  bench:
    plural: benches
    sizes: [[0.32, 0.9, 0.4], [0.39, 1.25, 0.45], [0.48, 1.8, 0.5]]
  dining table:
    sizes: [[0.72, 0.8, 0.72], [0.92, 1.5, 0.75], [1.15, 2.4, 0.79]]
    flags: [flat_top]
    variants: [round]
    aliases: [dinner table]
    subtypes: [kitchen table]
  conference table:
    sizes: [[1, 1.9, 0.72], [1.25, 2.9, 0.75], [1.6, 4.5, 0.78]]
    flags: [flat_top]
    aliases: [meeting table, boardroom table]
    confusable_with: [dining table]
  coffee table:
    sizes: [[0.45, 0.7, 0.33], [0.6, 1.1, 0.43], [0.85, 1.45, 0.5]]
    flags: [flat_top]
    variants: [round]
    aliases: [cocktail table]
  side table:
    sizes: [[0.32, 0.32, 0.42], [0.45, 0.48, 0.56], [0.6, 0.75, 0.75]]
    flags: [flat_top]
    variants: [round]
    aliases: [end table, accent table]
    subtypes: [console table]
    confusable_with: [nightstand]
  tv stand:
    sizes: [[0.33, 0.9, 0.38], [0.42, 1.45, 0.52], [0.55, 2.1, 0.7]]
    flags: [has_front, flat_top]
    aliases: [tv cabinet, tv unit, television stand, media console, tv console]
    subtypes: [entertainment center]
    confusable_with: [cabinet]
  bookshelf:
    plural: bookshelves
    sizes: [[0.25, 0.55, 0.85], [0.32, 0.9, 1.7], [0.42, 1.6, 2.2]]
    flags: [has_front, flat_top, open_shelves]
    variants: [bare]
    aliases: [bookcase]
    confusable_with: [book, shelving unit]
    absent_when_bare: [book]
  shelving unit:
    sizes: [[0.28, 0.55, 0.8], [0.38, 0.9, 1.55], [0.55, 1.6, 2.1]]
    flags: [has_front, flat_top, open_shelves]
    aliases: [shelf, shelves, shelving]
    subtypes: [storage rack]
    confusable_with: [bookshelf]
  cabinet:
    sizes: [[0.33, 0.5, 0.7], [0.43, 0.9, 0.95], [0.58, 1.6, 1.8]]
    flags: [has_front, flat_top]
    aliases: [cupboard, storage cabinet]
    subtypes: [sideboard, credenza]
    confusable_with: [dresser]
  kitchen counter:
    sizes: [[0.56, 0.6, 0.86], [0.61, 1.8, 0.91], [0.68, 3.2, 0.95]]
    flags: [has_front, flat_top]
    variants: [l-left, l-right, u]
    aliases: [counter, countertop, worktop]
    confusable_with: [cabinet]
  refrigerator:
    sizes: [[0.58, 0.55, 1.4], [0.7, 0.75, 1.78], [0.85, 1, 2.05]]
    flags: [has_front, flat_top]
    aliases: [fridge]
    subtypes: [fridge freezer]
  stove:
    sizes: [[0.58, 0.5, 0.87], [0.63, 0.68, 0.92], [0.7, 0.92, 0.97]]
    flags: [has_front]
    aliases: [cooker, range]
    subtypes: [oven]
  sink:
    sizes: [[0.4, 0.45, 0.92], [0.48, 0.65, 1], [0.58, 1.2, 1.1]]
    flags: [has_front]
    aliases: [basin, washbasin, sink basin]
    subtypes: [bathroom sink, kitchen sink]
    confusable_with: [cabinet]
  toilet:
    sizes: [[0.6, 0.36, 0.7], [0.7, 0.41, 0.78], [0.85, 0.52, 0.95]]
    flags: [has_front]
    aliases: [wc, lavatory]
  bathtub:
    sizes: [[0.68, 1.4, 0.55], [0.76, 1.65, 0.64], [0.92, 1.9, 0.74]]
    aliases: [bath, tub]
  washing machine:
    sizes: [[0.53, 0.58, 0.82], [0.61, 0.61, 0.87], [0.75, 0.7, 1.05]]
    flags: [has_front, flat_top]
    aliases: [washer, clothes washer]
    confusable_with: [dryer]
  dryer:
    sizes: [[0.53, 0.58, 0.82], [0.61, 0.61, 0.87], [0.75, 0.7, 1.05]]
    flags: [has_front, flat_top]
    aliases: [clothes dryer, tumble dryer]
    confusable_with: [washing machine]
  trash can:
    sizes: [[0.22, 0.22, 0.28], [0.31, 0.31, 0.48], [0.45, 0.45, 0.78]]
    tied_axes: xy
    aliases: [garbage can, bin, trash bin, garbage bin, waste bin, wastebasket, rubbish bin, dustbin]
  laundry basket:
    sizes: [[0.3, 0.36, 0.36], [0.38, 0.48, 0.56], [0.48, 0.62, 0.75]]
    aliases: [laundry hamper, hamper]
    confusable_with: [trash can, towel]
  floor lamp:
    sizes: [[0.28, 0.28, 1.3], [0.4, 0.4, 1.6], [0.55, 0.55, 1.9]]
    tied_axes: xy
    aliases: [standing lamp, standard lamp]
  plant:
    sizes: [[0.15, 0.15, 0.2], [0.48, 0.48, 0.85], [0.9, 0.9, 1.8]]
    tied_axes: xyz
    aliases: [houseplant, potted plant, indoor plant, pot plant]
    confusable_with: [pot]
  piano:
    sizes: [[0.52, 1.35, 1], [0.6, 1.48, 1.2], [0.68, 1.58, 1.35]]
    flags: [has_front]
    aliases: [upright piano]
    confusable_with: [keyboard]
  fireplace:
    sizes: [[0.28, 1, 0.95], [0.38, 1.35, 1.1], [0.52, 1.8, 1.3]]
    flags: [has_front, flat_top]
    aliases: [hearth]
  radiator:
    sizes: [[0.08, 0.5, 0.5], [0.12, 0.95, 0.66], [0.2, 1.6, 0.9]]
    subtypes: [heater]
  coat rack:
    sizes: [[0.4, 0.4, 1.6], [0.5, 0.5, 1.76], [0.6, 0.6, 1.92]]
    tied_axes: xy
    aliases: [coat stand, hat stand, coat tree]
  suitcase:
    sizes: [[0.19, 0.33, 0.55], [0.25, 0.43, 0.75], [0.33, 0.54, 1]]
    aliases: [luggage]
  backpack:
    sizes: [[0.17, 0.27, 0.36], [0.23, 0.32, 0.45], [0.3, 0.38, 0.56]]
    flags: [has_front]
    aliases: [rucksack]
    subtypes: [school bag]
  guitar:
    sizes: [[0.24, 0.33, 0.92], [0.3, 0.38, 1.04], [0.36, 0.43, 1.15]]
    tied_axes: yz
    flags: [has_front]
    aliases: [acoustic guitar]
  fan:
    sizes: [[0.28, 0.35, 0.85], [0.35, 0.43, 1.15], [0.42, 0.52, 1.4]]
    tied_axes: xyz
    flags: [has_front]
    aliases: [electric fan]
    subtypes: [pedestal fan, standing fan, floor fan]
  dog bed:
    sizes: [[0.45, 0.55, 0.14], [0.63, 0.8, 0.2], [0.95, 1.2, 0.3]]
    tied_axes: xy
    aliases: [pet bed]
  cart:
    sizes: [[0.36, 0.5, 0.7], [0.45, 0.7, 0.87], [0.58, 0.95, 1.1]]
    flags: [open_shelves]
    aliases: [trolley, utility cart]
    subtypes: [serving cart, bar cart]
  safe:
    sizes: [[0.3, 0.3, 0.3], [0.42, 0.42, 0.5], [0.58, 0.58, 0.9]]
    flags: [has_front, flat_top]
    aliases: [strongbox]
  vacuum cleaner:
    sizes: [[0.25, 0.26, 0.95], [0.31, 0.32, 1.08], [0.38, 0.38, 1.2]]
    flags: [has_front]
    aliases: [vacuum, hoover]
  plunger:
    sizes: [[0.12, 0.12, 0.42], [0.14, 0.14, 0.52], [0.17, 0.17, 0.62]]
    tied_axes: xy
    aliases: [toilet plunger]
  rug:
    sizes: [[0.6, 0.9, 0.005], [1.5, 2.1, 0.007], [2.6, 3.6, 0.008]]
    tied_axes: xy
    flags: [flat_top]
    aliases: [carpet, area rug]
    subtypes: [mat, floor mat, bath mat]
  box:
    plural: boxes
    sizes: [[0.2, 0.22, 0.15], [0.35, 0.42, 0.3], [0.55, 0.7, 0.52]]
    flags: [flat_top]
    aliases: [cardboard box]
    subtypes: [carton]
  person:
    plural: people
    sizes: [[0.42, 0.48, 1.55], [0.46, 0.54, 1.73], [0.5, 0.59, 1.9]]
    tied_axes: xyz
    flags: [has_front]
    variants: [look-left, look-right, look-up, look-down]
    aliases: [human, human figure, persons]

surface:
  tv:
    sizes: [[0.16, 0.72, 0.49], [0.23, 1.15, 0.74], [0.32, 1.7, 1.07]]
    tied_axes: yz
    flags: [has_front]
    variants: [wall]
    aliases: [television, tv set]
    confusable_with: [monitor]
  monitor:
    sizes: [[0.15, 0.45, 0.37], [0.19, 0.56, 0.44], [0.25, 0.74, 0.56]]
    tied_axes: yz
    flags: [has_front]
    aliases: [computer monitor, computer screen]
    confusable_with: [tv]
  laptop:
    sizes: [[0.23, 0.28, 0.19], [0.28, 0.34, 0.23], [0.35, 0.42, 0.29]]
    tied_axes: xyz
    flags: [has_front]
    aliases: [notebook computer, laptop computer]
    confusable_with: [keyboard]
  keyboard:
    sizes: [[0.11, 0.29, 0.018], [0.14, 0.42, 0.026], [0.18, 0.48, 0.038]]
    flags: [has_front]
    aliases: [computer keyboard]
  table lamp:
    sizes: [[0.17, 0.17, 0.3], [0.27, 0.27, 0.47], [0.4, 0.4, 0.72]]
    tied_axes: xy
    aliases: [desk lamp]
    subtypes: [bedside lamp]
  microwave:
    sizes: [[0.3, 0.44, 0.25], [0.37, 0.52, 0.3], [0.46, 0.65, 0.38]]
    flags: [has_front, flat_top]
    aliases: [microwave oven]
  toaster:
    sizes: [[0.15, 0.24, 0.17], [0.18, 0.29, 0.19], [0.27, 0.38, 0.23]]
  kettle:
    sizes: [[0.15, 0.2, 0.19], [0.17, 0.23, 0.23], [0.2, 0.27, 0.28]]
    tied_axes: xy
    aliases: [tea kettle, electric kettle]
  coffee machine:
    sizes: [[0.22, 0.17, 0.28], [0.29, 0.23, 0.35], [0.42, 0.34, 0.45]]
    flags: [has_front]
    aliases: [coffee maker]
    subtypes: [espresso machine]
  pot:
    sizes: [[0.18, 0.25, 0.12], [0.24, 0.32, 0.17], [0.31, 0.41, 0.26]]
    tied_axes: xy
    aliases: [cooking pot]
    subtypes: [stock pot]
    confusable_with: [pan]
  pan:
    sizes: [[0.36, 0.21, 0.04], [0.44, 0.26, 0.055], [0.53, 0.32, 0.08]]
    tied_axes: xy
    aliases: [frying pan, skillet]
    confusable_with: [pot]
  bowl:
    sizes: [[0.13, 0.13, 0.055], [0.19, 0.19, 0.08], [0.3, 0.3, 0.13]]
    tied_axes: xyz
  plate:
    sizes: [[0.18, 0.18, 0.015], [0.24, 0.24, 0.022], [0.3, 0.3, 0.03]]
    tied_axes: xy
    aliases: [dinner plate]
    subtypes: [dish]
  mug:
    sizes: [[0.075, 0.105, 0.08], [0.085, 0.12, 0.1], [0.1, 0.14, 0.125]]
    tied_axes: xy
    aliases: [cup, coffee mug, coffee cup]
  bottle:
    sizes: [[0.06, 0.06, 0.2], [0.075, 0.075, 0.28], [0.1, 0.1, 0.35]]
    tied_axes: xy
    subtypes: [wine bottle, water bottle]
  spray bottle:
    sizes: [[0.09, 0.05, 0.21], [0.11, 0.065, 0.26], [0.13, 0.085, 0.3]]
    confusable_with: [bottle]
  soap dispenser:
    sizes: [[0.06, 0.06, 0.14], [0.075, 0.075, 0.18], [0.1, 0.1, 0.24]]
    tied_axes: xy
    aliases: [soap bottle]
    confusable_with: [bottle]
  vase:
    sizes: [[0.09, 0.09, 0.16], [0.15, 0.15, 0.27], [0.25, 0.25, 0.48]]
    tied_axes: xy
    aliases: [flower vase]
  book:
    sizes: [[0.18, 0.12, 0.018], [0.23, 0.16, 0.032], [0.31, 0.24, 0.06]]
    tied_axes: xy
    flags: [flat_top]
  pillow:
    sizes: [[0.3, 0.36, 0.1], [0.4, 0.52, 0.14], [0.52, 0.72, 0.2]]
    aliases: [cushion]
    subtypes: [throw pillow]
  teddy bear:
    sizes: [[0.15, 0.18, 0.22], [0.23, 0.28, 0.33], [0.35, 0.45, 0.5]]
    tied_axes: xyz
    flags: [has_front]
    aliases: [teddy, stuffed bear]
  alarm clock:
    sizes: [[0.05, 0.09, 0.12], [0.07, 0.125, 0.16], [0.1, 0.18, 0.23]]
    tied_axes: yz
    flags: [has_front]
  telephone:
    sizes: [[0.16, 0.18, 0.09], [0.2, 0.22, 0.115], [0.24, 0.26, 0.14]]
    flags: [has_front]
    aliases: [landline, desk phone]
  cell phone:
    sizes: [[0.13, 0.064, 0.007], [0.15, 0.073, 0.009], [0.17, 0.083, 0.011]]
    tied_axes: xy
    aliases: [mobile phone, smartphone]
    confusable_with: [telephone]
  remote control:
    sizes: [[0.15, 0.04, 0.016], [0.19, 0.05, 0.021], [0.23, 0.062, 0.028]]
    aliases: [remote, tv remote]
  basketball:
    sizes: [[0.22, 0.22, 0.22], [0.24, 0.24, 0.24], [0.25, 0.25, 0.25]]
    tied_axes: xyz
  baseball bat:
    sizes: [[0.055, 0.055, 0.7], [0.065, 0.065, 0.82], [0.075, 0.075, 0.92]]
    tied_axes: xy
  tennis racket:
    sizes: [[0.58, 0.24, 0.025], [0.67, 0.265, 0.03], [0.71, 0.29, 0.038]]
    tied_axes: xy
    aliases: [tennis racquet, racket]
  apple:
    sizes: [[0.065, 0.065, 0.07], [0.08, 0.08, 0.086], [0.1, 0.1, 0.108]]
    tied_axes: xyz
  bread:
    plural: loaves of bread
    sizes: [[0.2, 0.1, 0.08], [0.27, 0.13, 0.11], [0.36, 0.18, 0.15]]
    aliases: [loaf, loaf of bread]
  candle:
    sizes: [[0.05, 0.05, 0.1], [0.075, 0.075, 0.17], [0.11, 0.11, 0.32]]
    tied_axes: xy
    subtypes: [candlestick]
  statue:
    sizes: [[0.1, 0.12, 0.2], [0.14, 0.18, 0.33], [0.22, 0.28, 0.55]]
    tied_axes: xyz
    flags: [has_front]
    aliases: [sculpture]
    subtypes: [figurine, bust, statuette]
  tissue box:
    plural: tissue boxes
    sizes: [[0.11, 0.18, 0.11], [0.12, 0.23, 0.14], [0.14, 0.26, 0.17]]
    aliases: [box of tissues, tissues]
    confusable_with: [box]
  toilet paper:
    plural: rolls of toilet paper
    sizes: [[0.1, 0.1, 0.095], [0.115, 0.115, 0.105], [0.13, 0.13, 0.12]]
    tied_axes: xy
    aliases: [toilet roll, toilet paper roll]
    confusable_with: [paper towel roll]
  paper towel roll:
    sizes: [[0.11, 0.11, 0.25], [0.13, 0.13, 0.3], [0.16, 0.16, 0.35]]
    tied_axes: xy
    aliases: [paper towel, paper towels, kitchen roll]
    confusable_with: [toilet paper]
  photo frame:
    sizes: [[0.06, 0.11, 0.14], [0.085, 0.17, 0.2], [0.12, 0.26, 0.3]]
    flags: [has_front]
    aliases: [picture frame]
    subtypes: [photo, photograph]
    confusable_with: [painting]
  printer:
    sizes: [[0.32, 0.38, 0.17], [0.4, 0.45, 0.26], [0.5, 0.56, 0.4]]
    flags: [has_front]
    subtypes: [laser printer]
  projector:
    sizes: [[0.2, 0.25, 0.08], [0.26, 0.32, 0.11], [0.34, 0.42, 0.15]]
    flags: [has_front]
    aliases: [video projector]

wall:
  painting:
    sizes: [[0.02, 0.35, 0.35], [0.03, 0.75, 0.6], [0.05, 1.4, 1.1]]
    flags: [has_front]
    aliases: [artwork, picture, wall art]
    subtypes: [art print, poster]
    confusable_with: [photo frame]
  mirror:
    sizes: [[0.02, 0.4, 0.5], [0.03, 0.6, 0.82], [0.05, 1.1, 1.5]]
    flags: [has_front]
    aliases: [wall mirror]
  wall clock:
    sizes: [[0.035, 0.24, 0.24], [0.045, 0.33, 0.33], [0.06, 0.52, 0.52]]
    tied_axes: yz
    flags: [has_front]
  whiteboard:
    sizes: [[0.04, 0.9, 0.6], [0.06, 1.6, 1], [0.08, 2.4, 1.25]]
    tied_axes: yz
    flags: [has_front]
    aliases: [dry erase board, marker board]
  projector screen:
    sizes: [[0.07, 1.5, 1.05], [0.09, 2.05, 1.4], [0.12, 2.8, 1.8]]
    tied_axes: yz
    flags: [has_front]
    aliases: [projection screen]
    confusable_with: [whiteboard]
  towel:
    sizes: [[0.07, 0.4, 0.42], [0.09, 0.56, 0.62], [0.12, 0.75, 0.85]]
    flags: [has_front]
    subtypes: [bath towel, hand towel]
  door:
    sizes: [[0.1, 0.7, 1.98], [0.12, 0.92, 2.08], [0.16, 2, 2.2]]
    confusable_with: [doorway]
  doorway:
    sizes: [[0.1, 0.7, 1.98], [0.12, 0.95, 2.08], [0.16, 2, 2.2]]
    aliases: [door frame]
    confusable_with: [door]
  window:
    sizes: [[0.08, 0.55, 0.55], [0.1, 1.2, 1.2], [0.14, 2.5, 1.85]]

ceiling:
  ceiling light:
    sizes: [[0.26, 0.26, 0.08], [0.4, 0.4, 0.16], [0.62, 0.62, 0.55]]
    tied_axes: xy
    aliases: [ceiling lamp, light fixture]
    subtypes: [pendant light, pendant lamp]
