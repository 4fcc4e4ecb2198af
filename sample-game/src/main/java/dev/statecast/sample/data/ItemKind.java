package dev.statecast.sample.data;

/** The template of an item. Its power is a weapon's damage, or what armour takes off a blow. */
public record ItemKind(String name, Slot slot, int power, int price, String colour) {
  public enum Slot {
    WEAPON,
    ARMOUR
  }
}
