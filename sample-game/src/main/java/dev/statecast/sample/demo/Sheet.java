package dev.statecast.sample.demo;

import dev.statecast.sample.actors.Actor;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Item;
import dev.statecast.sample.actors.PlayerController;
import dev.statecast.sample.actors.PlayerState;
import dev.statecast.sample.actors.Portal;
import dev.statecast.sample.actors.Zone;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes out one actor's replicated fields by hand, so that no generated code checks itself. */
final class Sheet {
  private final Function<Object, String> nameOfActor;
  private final Map<String, String> values = new LinkedHashMap<>();

  Sheet(Function<Object, String> nameOfActor) {
    this.nameOfActor = nameOfActor;
  }

  /** Without secrets, the owner-only fields are as everyone else should have them: empty. */
  Map<String, String> of(Object any, boolean withSecrets) {
    if (any instanceof Actor actor) {
      put("place", actor.zone, steps(actor.x), steps(actor.y));
    }
    if (any instanceof Character character) {
      putPublic(character);
      putSecrets(withSecrets ? character : new Character());
    } else if (any instanceof PlayerController controller) {
      put("references", name(controller.pawn), controller.invitedBy);
      put("click", controller.lastClick);
    } else if (any instanceof PlayerState player) {
      put("record", player.name, player.kills, player.deaths);
    } else if (any instanceof GameState state) {
      put("frame", state.frame, state.paused);
      put("players", state.players);
      put("templates", state.spells, state.wares, state.quests);

    } else if (any instanceof Item item) {
      put("kind", item.kind);
    } else if (any instanceof Portal portal) {
      put("destination", portal.destination);
    } else if (any instanceof Zone zone) {
      put("land", zone.name, zone.colour, zone.size, zone.shrine);
    }
    return values;
  }

  private void putPublic(Character it) {
    put("identity", it.name, it.race, it.profession, it.faction, it.team, it.party, it.level);
    put("appearance", it.looks, it.body, it.stance, steps(it.heading));
    put("vitals", it.health, it.energy, it.speed);
    put("references", name(it.controller), name(it.playerState), name(it.target), name(it.mount));
    put("equipment", it.equipment.keySet(), names(it.equipment.values()));
  }

  private void putSecrets(Character it) {
    put("goal", it.goal);
    put("gold", it.gold);
    put("experience", it.experience);
    put("inventory", names(it.inventory));
    put("attributes", it.attributes);
    put("ratings", it.ratings);
    put("magic", it.spells, it.memorised, it.recharging, it.effects);
    put("quests", it.questLog);
  }

  /** A replica has the nearest multiple of the precision, or the exact value if it is predicted. */
  private static long steps(float value) {
    return (long) Math.rint(value * (1 / Actor.PRECISION));
  }

  private void put(String property, @Nullable Object... parts) {
    values.put(property, Arrays.toString(parts));
  }

  private String name(@Nullable Object actor) {
    return actor == null ? "null" : nameOfActor.apply(actor);
  }

  private List<String> names(Collection<?> actors) {
    return actors.stream().map(this::name).toList();
  }
}
