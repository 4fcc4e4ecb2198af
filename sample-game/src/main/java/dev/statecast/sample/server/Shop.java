package dev.statecast.sample.server;

import static dev.statecast.sample.server.Refusal.present;
import static dev.statecast.sample.server.Refusal.require;

import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.Item;
import dev.statecast.sample.data.GameData;
import dev.statecast.sample.data.ItemKind;
import dev.statecast.sample.data.Names;
import org.jspecify.annotations.Nullable;

/**
 * Buying, selling and wearing items. The world spawns and despawns them, as they are components.
 */
final class Shop {
  static final int BAG_SIZE = 12;

  private final GameData data;

  Shop(GameData data) {
    this.data = data;
  }

  static void pay(Character hero, int price) {
    require(hero.gold >= price, "That costs " + price + " gold.");
    hero.gold -= price;
  }

  void buy(Character hero, @Nullable String name) {
    ItemKind kind = present(Names.find(data.items(), name), "There is no such item.");
    requireRoom(hero);
    pay(hero, kind.price());
    hero.inventory.add(new Item(kind));
  }

  void sell(Character hero, @Nullable Item named) {
    Rewards.give(hero, 0, takeFromBag(hero, named).kind.price() / 2);
  }

  void equip(Character hero, @Nullable Item named) {
    Item item = takeFromBag(hero, named);
    Item former = hero.equipment.put(item.kind.slot(), item);
    if (former != null) {
      hero.inventory.add(former);
    }
  }

  void unequip(Character hero, @Nullable Item named) {
    Item item = present(named, "You are not wearing that.");
    require(hero.equipment.containsValue(item), "You are not wearing that.");
    requireRoom(hero);
    hero.equipment.remove(item.kind.slot());
    hero.inventory.add(item);
  }

  private static Item takeFromBag(Character hero, @Nullable Item named) {
    Item item = present(named, "That is not in your bag.");
    require(hero.inventory.remove(item), "That is not in your bag.");
    return item;
  }

  private static void requireRoom(Character hero) {
    require(hero.inventory.size() < BAG_SIZE, "Your bag is full.");
  }
}
