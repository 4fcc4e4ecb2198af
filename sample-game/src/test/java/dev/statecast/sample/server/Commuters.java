package dev.statecast.sample.server;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.data.Spot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Bots that walk to and fro over a border, each with a pet, while a count is kept of all. */
final class Commuters {
  private static final float STRIDE = 3;

  private final List<World> servers;
  private final List<GameClient> bots;
  private final float border;
  private final Map<GameClient, Boolean> headsEast = new HashMap<>();
  private final Map<GameClient, Character> heroes = new HashMap<>();
  private final Set<Integer> everyone = new HashSet<>();
  private int crossings;
  private int despawns;

  /** The bots' heroes must all be on a server, rather than on their way. */
  Commuters(List<World> servers, List<GameClient> bots, float border) {
    this.servers = servers;
    this.bots = bots;
    this.border = border;
    for (GameClient bot : bots) {
      Character hero = bot.scene().orElseThrow().hero();
      heroes.put(bot, hero);
      bot.world().onDespawn(Character.class, gone -> despawns += bot.world().isOwned(gone) ? 1 : 0);
    }
    for (World server : servers) {
      for (Character hero : server.all(Character.class)) {
        if (server.isMine(hero) && hero.playerState != null) {
          Character pet = new Character();
          pet.putAt(hero.zone, hero.spot());
          pet.health.max = 10;
          pet.health.value = 10;
          hero.speed.max = 200;
          hero.speed.value = 200;
          server.spawn(pet);
          server.setParent(pet, hero);
          everyone.addAll(List.of(server.netId(hero), server.netId(pet)));
        }
      }
      server.onHandOver(
          Character.class,
          each -> crossings += server.isMine(each) && each.playerState != null ? 1 : 0);
    }
    assertThat(everyone).hasSize(2 * bots.size());
  }

  int crossings() {
    return crossings;
  }

  /** Turns those who have arrived, and checks that no two servers have one character. */
  void step() {
    for (GameClient bot : bots) {
      Character hero = heroes.get(bot);
      Boolean east = headsEast.get(bot);
      if (east == null || (east ? hero.x >= border + STRIDE : hero.x <= border - STRIDE)) {
        east = east == null || !east;
        headsEast.put(bot, east);
        // Far apart, as bots that see each other would make this a test of crowds.
        float y = 5 + bots.indexOf(bot) * 190f / bots.size();
        bot.walkTo(new Spot(border + (east ? STRIDE : -STRIDE), y));
      }
    }
    assertThat(written()).containsNoDuplicates();
  }

  boolean areAllOnAServer() {
    return written().size() >= everyone.size();
  }

  void assertNoneLostOrDoubled() {
    assertThat(written()).containsExactlyElementsIn(everyone);
    assertThat(despawns).isEqualTo(0);
    for (GameClient bot : bots) {
      assertThat(bot.scene().orElseThrow().hero()).isSameInstanceAs(heroes.get(bot));
      assertThat(bot.scene().orElseThrow().pets()).hasSize(1);
    }
  }

  private List<Integer> written() {
    List<Integer> written = new ArrayList<>();
    for (World server : servers) {
      server.all(Character.class).stream()
          .filter(server::isMine)
          .map(server::netId)
          .forEach(written::add);
    }
    return written;
  }
}
