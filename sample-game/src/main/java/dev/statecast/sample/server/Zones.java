package dev.statecast.sample.server;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.World;
import dev.statecast.sample.actors.Actor;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.Kin;
import dev.statecast.sample.actors.Portal;
import dev.statecast.sample.actors.Zone;
import dev.statecast.sample.data.GameData;
import dev.statecast.sample.data.Spot;
import dev.statecast.sample.data.ZonePlan;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The land. Each zone has a channel for what everyone in it sees and hears, and a grid on which a
 * player sees only the characters nearby.
 */
final class Zones {
  private static final double PORTAL_RADIUS = 1.5;
  private static final int FAR_INTERVAL_MILLIS = 100;

  private record Land(ZonePlan plan, Channel channel, Grid grid) {}

  private final World world;
  private final Kin kin;
  private final Neighbours neighbours;
  private final Map<String, Land> lands = new LinkedHashMap<>();

  Zones(World world, GameData data, Neighbours neighbours) {
    this.neighbours = neighbours;
    this.world = world;
    kin = new Kin(world);
    data.zones().forEach((name, plan) -> lands.put(name, open(world, plan, neighbours)));
  }

  /** Of a zone's channel, and of its grid. */
  static String nameOf(String zone) {
    return "zone/" + zone;
  }

  /** Each server has its own copy of a zone, so that the land outlasts any one of them. */
  private static Land open(World world, ZonePlan plan, Neighbours neighbours) {
    Channel channel = world.channel(nameOf(plan.name()));
    Grid grid = world.grid(nameOf(plan.name()), Zone.CELL_SIZE);
    grid.setRing(0.75 * Zone.VIEW_RADIUS, FAR_INTERVAL_MILLIS);

    Zone zone = new Zone();
    zone.name = plan.name();
    zone.colour = plan.colour();
    zone.size = plan.size();
    zone.shrine = plan.shrine();
    world.spawn(zone, channel);
    plan.portals()
        .forEach(
            (destination, spot) -> {
              Portal portal = new Portal();
              portal.putAt(plan.name(), spot);
              portal.destination = destination;
              if (neighbours.isHome(grid, spot)) {
                world.spawn(portal, channel);
              }
            });
    return new Land(plan, channel, grid);
  }

  boolean isHome(String zone, Spot spot) {
    return neighbours.isHome(land(zone).grid(), spot);
  }

  Channel channel(String zone) {
    return land(zone).channel();
  }

  /** Whether the actor's place exists. That of a new hero does not, nor may that in an old save. */
  boolean contains(Actor actor) {
    return lands.containsKey(actor.zone) && inside(actor.zone, actor.spot()).equals(actor.spot());
  }

  /** The nearest spot that is in the zone. */
  Spot inside(String zone, Spot spot) {
    return spot.inSquare(land(zone).plan().size());
  }

  /** Tells the grid where a character is. Pets are seen wherever their master is. */
  void place(Character character) {
    if (world.parent(character) == null) {
      land(character.zone).grid().place(character, character.x, character.y);
    }
  }

  /** Shows a connection the surroundings of its hero, and no other zone. */
  void show(Connection connection, Character hero) {
    Land land = land(hero.zone);
    if (!land.channel().subscribers().contains(connection)) {
      for (Land other : lands.values()) {
        other.channel().unsubscribe(connection);
        other.grid().unview(connection);
      }
      land.channel().subscribe(connection);
    }
    land.grid().view(connection, hero.x, hero.y, Zone.VIEW_RADIUS);
  }

  /** Takes a hero and its pets to the shrine of its zone, or else of the first. */
  void sendToShrine(Character hero) {
    ZonePlan plan = lands.getOrDefault(hero.zone, lands.values().iterator().next()).plan();
    teleport(hero, plan.name(), plan.shrine());
  }

  /** Takes a hero who stands in a portal through it, and returns whether there was one. */
  boolean usePortal(Character hero) {
    for (Map.Entry<String, Spot> portal : land(hero.zone).plan().portals().entrySet()) {
      if (hero.spot().distanceTo(portal.getValue()) <= PORTAL_RADIUS) {
        ZonePlan there = land(portal.getKey()).plan();
        Spot back = there.portals().get(hero.zone);
        Spot arrival =
            back == null
                ? there.shrine()
                : back.along(back.headingTo(there.shrine()), 2 * PORTAL_RADIUS);
        teleport(hero, there.name(), arrival);
        return true;
      }
    }
    return false;
  }

  private void teleport(Character leader, String zone, Spot spot) {
    for (Character member : kin.familyOf(leader)) {
      member.putAt(zone, inside(zone, spot));
      member.target = null;
      member.goal = null;
    }
  }

  private Land land(String zone) {
    return Objects.requireNonNull(lands.get(zone), zone);
  }
}
