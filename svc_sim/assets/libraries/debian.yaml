# Where the rules of naming.py are wrong about Debian's Sweet Home 3D libraries, by model id.
# After a change, look at `roomsight assets sheet sweethome3d`.

# By category, and perhaps variant.
take:
  bed: [Blend Swap CC-0#bed1, Blend Swap CC-0#bed2, Blend Swap CC-BY#juniorBed, Scopia#children_bed]
  bed, bare: [Scopia#iron_bed, Scopia#bed1]
  dresser: [Blend Swap CC-BY#dresserWithDrawers]
  desk: [Scopia#kids_desk_table]
  chair: [
    Blend Swap CC-0#chairWithCushion, Blend Swap CC-BY#chairWithCushion,
    Blend Swap CC-BY#foldingChair, Kator Legaz#cafe-chair
  ]
  office chair: [Kator Legaz#office-chair, Scopia#kids_desk_chair, Scopia#office_chair]
  sofa: [Scopia#beige_sofa, Scopia#beige_sofa_2seats, Scopia#rattanSofa]
  sofa, bare: [
    Blend Swap CC-0#sofa2, Blend Swap CC-0#winchesterSofa, Blend Swap CC-BY#couch3,
    Blend Swap CC-BY#sofa2, Blend Swap CC-BY#sofa3, Kator Legaz#futon-couch,
    Kator Legaz#mid-century-bench-sofa, Kator Legaz#mid-century-sofa, Scopia#leather_sofa
  ]
  bench: [Blend Swap CC-0#bench]
  dining table: [
    Blend Swap CC-0#table, Blend Swap CC-0#oakTable, Blend Swap CC-BY#table,
    Kator Legaz#glass-dining-table, Scopia#black_table, Scopia#table4, Scopia#round-table,
    Scopia#table-with-leaning-feet, Scopia#wooden_table_office, Scopia#white_kitchen_table,
    Scopia#metal_glass_table
  ]
  side table: [
    Blend Swap CC-BY#cafe_set_mota_table, Blend Swap CC-BY#cafe_set_tonon_table,
    Kator Legaz#cafe-table, Scopia#bar_table
  ]
  bookshelf, bare: [Blend Swap CC-BY#bookcase, Scopia#kids_shelves]
  sink: [Blend Swap CC-0#modernVanity, Blend Swap CC-0#sinkCabinet]
  toilet: [
    Blend Swap CC-0#toiletsUnit, Blend Swap CC-BY#toilets_unit_jay_hardy,
    Blend Swap CC-BY#modernToilet
  ]
  dryer: [Scopia#dryer_machine]
  trash can: [Kator Legaz#park-trashcan]
  laundry basket: [Scopia#clothes-basket]
  plant: [
    Blend Swap CC-0#cactus, Blend Swap CC-0#orchids, Blend Swap CC-BY#luckyBamboo,
    Blend Swap CC-BY#yuccaPlant
  ]
  rug: [Scopia#doormat]
  tv, wall: [Scopia#wall-flat-tv]
  laptop: [Kator Legaz#apple-ibook-2001]
  table lamp: [
    Blend Swap CC-BY#lamp, Scopia#livingroom_lamp1, Scopia#little_lamp1, Scopia#little_lamp2,
    Scopia#little_lamp3, Scopia#table_lamp
  ]
  kettle: [Blend Swap CC-BY#boiler]
  pot: [Blend Swap CC-BY#largePan]
  alarm clock: [Blend Swap CC-BY#clock]
  telephone: [Scopia#phone]
  cell phone: [Blend Swap CC-0#iphone]
  paper towel roll: [Scopia#paperTowelHolder]
  printer: [Scopia#inkjet_and_scanner_printer]
  towel: [Blend Swap CC-0#towel3]

# Anticlockwise from above, for a model that does not face the front.
quarter turns: {}

# By reason.
leave out:
  has a thing of another category built in: [
    Blend Swap CC-BY#wardrobe2, Kator Legaz#chair-ottoman, Scopia#bathroom1,
    Blend Swap CC-BY#bathroomRadiator, Blend Swap CC-BY#radiatorAndTowels,
    Blend Swap CC-0#caffe_final, Scopia#cup, Scopia#vase5, Scopia#office_furniture1
  ]
  is several things: [Blend Swap CC-0#bread]
  has arms or a swivel base, and could pass for another kind of chair: [
    Blend Swap CC-0#chair, Blend Swap CC-0#designChair, Blend Swap CC-0#sillaBlanca,
    Blend Swap CC-0#thonet, Blend Swap CC-0#armchair, Blend Swap CC-BY#cafe_set_mota_chair,
    Blend Swap CC-BY#chair4, Blend Swap CC-BY#leaf_chair, Blend Swap CC-BY#armChair2,
    Scopia#armchair1, Scopia#modern_armchair, Scopia#tubular_chair
  ]
  has a back, and could pass for a chair: [
    Blend Swap CC-0#silla2, Blend Swap CC-0#stool, Kator Legaz#bar-stool, Scopia#kitchen_stool
  ]
  could pass for a thing of another category: [
    Blend Swap CC-0#bookcase, Blend Swap CC-0#shelves, Blend Swap CC-0#drawersCabinet,
    Blend Swap CC-0#lowerCabinet, Kator Legaz#bench, Kator Legaz#bowl,
    Blend Swap CC-BY#espressokettle, Scopia#vase1, Blend Swap CC-BY#kitchenDrawersCabinet,
    Blend Swap CC-BY#kitchenLowerCabinet, Blend Swap CC-BY#kitchenSmallLowerCabinet,
    Blend Swap CC-0#plasticCup, Scopia#complements2, Blend Swap CC-0#glassDoorCabinet
  ]
  is not what its name suggests: [
    Kator Legaz#MIDI-keyboard, Blend Swap CC-0#oven, Scopia#box_room, Scopia#office_box,
    Scopia#cooker, Scopia#basin, Scopia#small_lavatory, Scopia#electric_water_heater,
    Scopia#electric_water_heater_big, Scopia#gaz_water_heater
  ]
  looks wrong when drawn: [Scopia#ceiling-lamp, Blend Swap CC-BY#beer_bottle]
  has too many triangles, and loses its shape with fewer: [
    Blend Swap CC-0#decorativePlant, Blend Swap CC-0#tennisRacket, Blend Swap CC-BY#lettoCloud,
    Blend Swap CC-BY#book
  ]
