package dev.statecast.sample.demo;

import dev.statecast.NetId;
import dev.statecast.World;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Item;
import dev.statecast.sample.actors.PlayerController;
import dev.statecast.sample.actors.Portal;
import dev.statecast.sample.actors.Zone;
import dev.statecast.sample.client.GameClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Compares a bot's replicas with the server's actors. It works out what the bot may see from the
 * game's rules, and never asks the channels, which are what it checks.
 */
final class Comparison {
  /** How far a grid may show beyond its radius: a cell's diagonal and five margins. */
  private static final double SLACK = Zone.CELL_SIZE * (Math.sqrt(2) + 0.5);

  private final World server;
  private final World client;
  private final PlayerController player;
  private final Character hero;
  private final List<String> differences = new ArrayList<>();

  private Comparison(World server, World client, PlayerController player, Character hero) {
    this.server = server;
    this.client = client;
    this.player = player;
    this.hero = hero;
  }

  /** One line for each difference. */
  static List<String> differences(World server, GameClient bot) {
    int netId = bot.scene().map(scene -> bot.world().netId(scene.me())).orElse(NetId.NONE);
    PlayerController player = server.find(netId, PlayerController.class);
    if (player == null || !(player.pawn instanceof Character hero)) {
      String reason = Objects.requireNonNullElse(bot.connection().closeReason(), "it has no hero");
      return List.of("a bot is not in the game: " + reason);
    }
    Comparison comparison = new Comparison(server, bot.world(), player, hero);
    server.all(Object.class).forEach(comparison::compare);
    for (Object replica : bot.world().all(Object.class)) {
      if (server.find(bot.world().netId(replica), Object.class) == null) {
        comparison.report(replica, "is only on the client");
      }
    }
    return comparison.differences;
  }

  private void compare(Object original) {
    Object replica = client.find(server.netId(original), Object.class);
    if (replica == null) {
      if (isInSight(original, Zone.VIEW_RADIUS)) {
        report(original, "is missing");
      }
    } else if (!isInSight(original, Zone.VIEW_RADIUS + SLACK)) {
      report(original, "should be out of sight");
    } else {
      Map<String, String> expected = new Sheet(this::nameIfSeen).of(original, isOwned(original));
      Map<String, String> actual =
          new Sheet(this::nameOnClient).of(replica, /* withSecrets= */ true);
      expected.forEach(
          (property, value) -> {
            if (!value.equals(actual.get(property))) {
              report(original, "has " + property + " " + actual.get(property) + ", not " + value);
            }
          });
    }
  }

  private boolean isInSight(Object actor, double radius) {
    Object parent = server.parent(actor);
    if (isOwned(actor)) {
      return true;
    } else if (parent instanceof Character holder) {
      boolean isSecret =
          actor == holder.controller
              || (actor instanceof Item item && holder.inventory.contains(item));
      return !isSecret && isInSight(holder, radius);
    } else if (actor instanceof Character other) {
      return hero.distanceTo(other) <= radius || (hero.party != 0 && other.party == hero.party);
    } else if (actor instanceof Portal portal) {
      return portal.zone.equals(hero.zone);
    } else if (actor instanceof Zone zone) {
      return zone.name.equals(hero.zone);
    }
    return actor instanceof GameState;
  }

  private boolean isOwned(Object actor) {
    return Objects.equals(server.owner(actor), server.owner(player));
  }

  /** A reference to an actor that the client lacks is null there. */
  private String nameIfSeen(Object original) {
    int netId = server.netId(original);
    return client.find(netId, Object.class) == null ? "null" : NetId.toString(netId);
  }

  private String nameOnClient(Object replica) {
    return NetId.toString(client.netId(replica));
  }

  private void report(Object actor, String problem) {
    int netId = server.isMine(actor) ? server.netId(actor) : client.netId(actor);
    differences.add(
        "for "
            + hero.name
            + ", "
            + actor.getClass().getSimpleName()
            + " "
            + NetId.toString(netId)
            + " "
            + problem);
  }
}
