package dev.statecast.sample.server;

import static dev.statecast.sample.server.Refusal.present;
import static dev.statecast.sample.server.Refusal.require;

import dev.statecast.Channel;
import dev.statecast.World;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.Presence;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/** Each party is a channel that holds its heroes, so that they are seen beyond the grid's view. */
final class Parties {
  private static final int MAX_MEMBERS = 8;
  private static final int INTERVAL_MILLIS = 200;

  private final World world;
  private final Players players;
  private final Random random;

  Parties(World world, Players players, Random random) {
    this.world = world;
    this.players = players;
    this.random = random;
  }

  Channel channel(long party) {
    return world.channel("party/" + party);
  }

  void invite(Player host, Player guest) {
    require(guest != host, "You cannot invite yourself.");
    require(guest.hero().party == 0, guest.hero().name + " is in a party already.");
    requireRoom(host);
    guest.invitedBy = host.hero().name;
    guest.tell(host.hero().name + " invites you to a party. Type /accept to join.");
  }

  void accept(Player guest) {
    String name = present(guest.invitedBy, "Nobody has invited you.");
    guest.invitedBy = null;
    Player host = present(players.find(name), name + " has left.");
    require(guest.hero().party == 0, "You are in a party already.");
    requireRoom(host);
    if (host.hero().party == 0) {
      // At random, so that no other server picks the same.
      join(host, random.nextLong(1, Long.MAX_VALUE));
    }
    join(guest, host.hero().party);
  }

  void leave(Player player) {
    Character hero = player.hero();
    if (hero.party != 0) {
      Channel channel = channel(hero.party);
      channel.remove(hero);
      channel.unsubscribe(player.connection());
      if (size(hero.party) == 1) {
        channel.close();
      }
      hero.party = 0;
    }
  }

  /** A party ends when only one is left in it. */
  void step() {
    Map<Long, Long> sizes =
        players.online().stream()
            .collect(Collectors.groupingBy(Presence::party, Collectors.counting()));
    for (Player player : players.all()) {
      if (sizes.getOrDefault(player.hero().party, 0L) == 1) {
        leave(player);
      }
    }
  }

  private void join(Player player, long party) {
    player.hero().party = party;
    channel(party).add(player.hero());
    channel(party).subscribe(player.connection(), INTERVAL_MILLIS);
  }

  private void requireRoom(Player host) {
    require(host.hero().party == 0 || size(host.hero().party) < MAX_MEMBERS, "The party is full.");
  }

  private long size(long party) {
    return players.online().stream().filter(player -> player.party() == party).count();
  }
}
