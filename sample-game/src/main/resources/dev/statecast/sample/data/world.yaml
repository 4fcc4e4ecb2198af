# The world of the sample game. Names may be in any letter case, distances are in metres and
# colours in hexadecimal. "data FILE" checks a copy, and "server --data FILE" plays it.

# Up to 40. Everyone sees health, energy and speed (in tenths of a metre a second).
attributes: [health, energy, speed, strength, wisdom, armour]

# Up to 100, each with the ratings that its members start with, from 0 to 255. Above 150 is
# friendly. One that is left out is 200 for the faction itself and 100 for another.
factions:
  town:
    ratings: {watch: 200, horde: 20}
  watch:
    ratings: {herd: 200, horde: 20}
  herd:
    ratings: {}
  wild:
    ratings: {horde: 160}
  horde:
    ratings: {town: 20, herd: 160}

# Aggressiveness is the distance from which a creature attacks. With 0 it flees when it is hit.
races:
  human:
    playable: true
    faction: town
    attributes: {health: 100, energy: 60, speed: 60, strength: 12, wisdom: 10}
    looks: {genders: [female, male], faces: 4, hairs: 6, beards: 3}
    body: {shape: person, colour: f0c49a}
  dwarf:
    playable: true
    faction: town
    attributes: {health: 120, energy: 50, speed: 52, strength: 14, wisdom: 8, armour: 1}
    looks: {genders: [female, male], faces: 3, hairs: 4, beards: 4}
    body: {shape: person, colour: d9a074}
  goblin:
    faction: horde
    aggressiveness: 6
    attributes: {health: 45, energy: 20, speed: 38, strength: 6}
    body: {shape: person, colour: 86b04a}
  wolf:
    faction: wild
    aggressiveness: 5
    attributes: {health: 50, speed: 48, strength: 10}
    body: {shape: hound, colour: 8d929c, tameable: true}
  cub:
    faction: wild
    attributes: {health: 20, speed: 48, strength: 4}
    body: {shape: critter, colour: a9adb5, tameable: true}
  deer:
    faction: herd
    attributes: {health: 35, speed: 42}
    body: {shape: stag, colour: b98550}
  hare:
    faction: herd
    attributes: {health: 12, speed: 36}
    body: {shape: critter, colour: d8c7a6, tameable: true}
  horse:
    faction: herd
    attributes: {health: 90, speed: 100, strength: 6}
    body: {shape: horse, colour: 7a4b2c, tameable: true, rideable: true}

# A class adds its attributes and aggressiveness to the race's, and may replace its faction and looks.
classes:
  mage:
    playable: true
    attributes: {energy: 40, wisdom: 8}
    items: [staff, robe]
    spells: [fireball, frost, heal, haste]
  warrior:
    playable: true
    attributes: {health: 40, strength: 6}
    items: [sword, mail]
    spells: [rage, haste]
  guard:
    faction: watch
    aggressiveness: 7
    attributes: {health: 150, strength: 8}
    items: [sword, mail]
  raider:
    attributes: {strength: 2}
    items: [club, rags]
  beast: {}

# Power is a weapon's damage, or what armour takes off each blow.
items:
  club: {slot: weapon, power: 2, price: 5, colour: 8a6238}
  staff: {slot: weapon, power: 3, price: 15, colour: c9a35c}
  sword: {slot: weapon, power: 6, price: 40, colour: dfe6ee}
  runeblade: {slot: weapon, power: 12, price: 200, colour: 7fe3ff}
  rags: {slot: armour, power: 0, price: 1, colour: 7c4a3a}
  robe: {slot: armour, power: 1, price: 15, colour: 5b55c8}
  mail: {slot: armour, power: 3, price: 60, colour: 9aa7b8}

# A spell changes an attribute by an amount: for good, or with "seconds" for that long.
spells:
  fireball: {attribute: health, amount: -24, energy: 15, recharge: 3, range: 12, price: 30, colour: ff8a2a}
  frost: {attribute: speed, amount: -25, seconds: 6, energy: 10, recharge: 8, range: 12, price: 30, colour: 8fdcff}
  heal: {attribute: health, amount: 35, energy: 20, recharge: 6, range: 10, price: 40, colour: 7df08a}
  haste: {attribute: speed, amount: 30, seconds: 10, energy: 15, recharge: 20, range: 10, price: 25, colour: ffe45c}
  rage: {attribute: strength, amount: 10, seconds: 10, energy: 20, recharge: 20, range: 1, price: 25, colour: ff5a5a}
  stoneskin: {attribute: armour, amount: 4, seconds: 15, energy: 20, recharge: 30, range: 10, price: 50, colour: c4b9a5}

quests:
  venison: {prey: deer, count: 2, experience: 40, gold: 15}
  goblin trouble: {prey: goblin, count: 5, experience: 150, gold: 60}
  the howling: {prey: wolf, count: 4, experience: 120, gold: 45}

# Heroes start at the shrine of the first zone, and rise again at that of the zone they fell in.
zones:
  green meadow:
    size: 144
    colour: 5f9a48
    shrine: {x: 66, y: 72}
    portals:
      dark forest: {x: 80, y: 63}
    camps:
      - {race: human, class: guard, count: 3, centre: {x: 64, y: 72}, radius: 5}
      - {race: horse, class: beast, count: 6, centre: {x: 54, y: 64}, radius: 6}
      - {race: goblin, class: raider, count: 7, centre: {x: 84, y: 81}, radius: 5}
      - {race: goblin, class: raider, count: 12, centre: {x: 30, y: 112}, radius: 12, pet: wolf}
      - {race: wolf, class: beast, count: 8, centre: {x: 112, y: 34}, radius: 16, pet: cub}
      - {race: deer, class: beast, count: 50, centre: {x: 72, y: 72}, radius: 66}
      - {race: hare, class: beast, count: 60, centre: {x: 72, y: 72}, radius: 66}
  dark forest:
    size: 120
    colour: 33603f
    shrine: {x: 24, y: 60}
    portals:
      green meadow: {x: 14, y: 54}
    camps:
      - {race: dwarf, class: guard, count: 3, centre: {x: 24, y: 60}, radius: 5}
      - {race: wolf, class: beast, count: 24, centre: {x: 66, y: 36}, radius: 28, pet: cub}
      - {race: goblin, class: raider, count: 36, centre: {x: 76, y: 86}, radius: 28}
      - {race: deer, class: beast, count: 40, centre: {x: 60, y: 60}, radius: 54}
