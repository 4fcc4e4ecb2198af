package dev.statecast.sample.server;

import static dev.statecast.sample.server.Refusal.present;

import dev.statecast.World;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.PlayerController;
import dev.statecast.sample.actors.Presence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The players whom this server rules, and who is online anywhere. */
final class Players {
  private static final int CROSSING_MILLIS = 1000;

  private final World world;
  private final Neighbours neighbours;

  /** Those who have just crossed to another server, which may not have listed them yet. */
  private final Map<Presence, Double> crossing = new HashMap<>();

  Players(World world, Neighbours neighbours) {
    this.world = world;
    this.neighbours = neighbours;
    world.onHandOver(
        Character.class,
        hero -> {
          crossing.keySet().removeIf(player -> player.name().equals(hero.name));
          if (hero.playerState != null && !world.isMine(hero)) {
            crossing.put(presence(hero), world.timeMillis());
          }
        });
  }

  /** Those for whom this server answers. */
  List<Presence> listed() {
    crossing.values().removeIf(since -> world.timeMillis() - since > CROSSING_MILLIS);
    List<Presence> listed = new ArrayList<>(crossing.keySet());
    all().forEach(player -> listed.add(presence(player.hero())));
    return listed;
  }

  /** Everyone on any server, by name. */
  List<Presence> online() {
    Map<String, Presence> byName = new TreeMap<>();
    neighbours
        .rosters()
        .forEach(roster -> roster.players().forEach(each -> byName.put(each.name(), each)));
    listed().forEach(each -> byName.put(each.name(), each));
    return List.copyOf(byName.values());
  }

  Optional<Presence> online(@Nullable String name) {
    return online().stream()
        .filter(player -> name != null && player.name().equalsIgnoreCase(name.strip()))
        .findAny();
  }

  /** The player of this name in any letter case, or null. */
  @Nullable Player find(@Nullable String name) {
    return all().stream()
        .filter(player -> name != null && player.hero().name.equalsIgnoreCase(name.strip()))
        .findAny()
        .orElse(null);
  }

  Player named(@Nullable String name) {
    return present(
        find(name),
        online(name).isPresent()
            ? "That player is too far away."
            : "Nobody of that name is online.");
  }

  List<Player> all() {
    return world.all(PlayerController.class).stream()
        .map(Player.class::cast)
        .filter(Player::isHere)
        .toList();
  }

  private static Presence presence(Character hero) {
    return new Presence(hero.name, hero.zone, hero.level, hero.party);
  }
}
