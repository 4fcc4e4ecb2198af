package dev.statecast.sample.data;

/**
 * A change to one attribute of its target.
 *
 * @param seconds how long the change lasts, or 0 if it is not undone
 * @param recharge the seconds between two casts
 */
public record Spell(
    String name,
    String attribute,
    int amount,
    int seconds,
    int energy,
    int recharge,
    int range,
    int price,
    String colour) {
  public boolean harms() {
    return amount < 0;
  }
}
