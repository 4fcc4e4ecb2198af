# A world with no creatures, to which each test adds its own.
attributes: [health, energy, speed, strength]
factions:
  town: {ratings: {horde: 20}}
  horde: {ratings: {town: 20}}
  wild: {}
races:
  human:
    playable: true
    faction: town
    attributes: {health: 100, energy: 100, speed: 100, strength: 20}
    looks: {genders: [female, male], faces: 2, hairs: 3, beards: 2}
    body: {shape: person, colour: f0c49a}
  goblin:
    faction: horde
    aggressiveness: 6
    attributes: {health: 40, speed: 40, strength: 10}
    body: {shape: person, colour: 86b04a}
  hare:
    faction: wild
    attributes: {health: 30, speed: 20}
    body: {shape: critter, colour: d8c7a6, tameable: true}
  horse:
    faction: wild
    attributes: {health: 90, speed: 200, strength: 10}
    body: {shape: horse, colour: 7a4b2c, tameable: true, rideable: true}
classes:
  mage: {playable: true, attributes: {energy: 20}, items: [staff], spells: [bolt, haste]}
  warrior: {playable: true, attributes: {health: 50}}
  beast: {}
items:
  staff: {slot: weapon, power: 1, price: 10, colour: c9a35c}
  sword: {slot: weapon, power: 6, price: 40, colour: dfe6ee}
  rags: {slot: armour, price: 1, colour: 7c4a3a}
spells:
  bolt: {attribute: health, amount: -25, energy: 15, recharge: 3, range: 12, colour: ff8a2a}
  haste: {attribute: speed, amount: 30, seconds: 2, energy: 15, recharge: 1, range: 10, colour: ffe45c}
  heal: {attribute: health, amount: 35, energy: 20, range: 10, price: 40, colour: 7df08a}
  rage: {attribute: strength, amount: 10, seconds: 5, colour: ff5a5a}
  frost: {attribute: speed, amount: -500, seconds: 1, range: 12, colour: 8fdcff}
quests:
  stew: {prey: hare, count: 2, experience: 100, gold: 15}
zones:
  meadow:
    size: 200
    colour: 5f9a48
    shrine: {x: 20, y: 20}
    portals: {forest: {x: 30, y: 20}}
    camps: []
  forest:
    size: 100
    colour: 33603f
    shrine: {x: 50, y: 50}
    portals: {meadow: {x: 40, y: 50}}
