package dev.statecast.sample.server;

import static dev.statecast.sample.server.Refusal.present;
import static dev.statecast.sample.server.Refusal.require;

import dev.statecast.World;
import dev.statecast.sample.actors.Audience;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.Presence;
import dev.statecast.sample.actors.Relayed;
import dev.statecast.sample.actors.Said;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Passes players' lines on, as they were typed. */
final class Chat {
  private static final int MAX_TEAM = 9_999;

  /** What would start a new line, or turn the writing's direction, and so forge another's words. */
  private static final Pattern NOT_TEXT =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

  private final World world;
  private final Zones zones;
  private final Players players;
  private final Parties parties;
  private final Neighbours neighbours;

  Chat(World world, Zones zones, Players players, Parties parties, Neighbours neighbours) {
    this.world = world;
    this.zones = zones;
    this.players = players;
    this.parties = parties;
    this.neighbours = neighbours;
    neighbours.on(Relayed.class, this::deliver);
  }

  void joinGuild(Character hero, int team) {
    require(team >= 0 && team <= MAX_TEAM, "Guilds are numbered from 1 to " + MAX_TEAM + ".");
    hero.team = team;
  }

  void say(
      Player speaker, @Nullable Audience audience, @Nullable String to, @Nullable String line) {
    String text = Objects.requireNonNullElse(line, "");
    require(
        text.length() <= Said.MAX_LENGTH, "A line has at most " + Said.MAX_LENGTH + " characters.");
    require(!text.isBlank() && !NOT_TEXT.matcher(text).find(), "Say one line of plain text.");
    Character hero = speaker.hero();
    Said said = new Said(present(audience, "Choose who is to hear it."), hero.name, text);
    switch (said.audience()) {
      case ZONE -> world.send(zones.channel(hero.zone), said);
      case PARTY -> {
        require(hero.party != 0, "You have no party.");
        world.send(parties.channel(hero.party), said);
      }
      case GUILD -> {
        require(hero.team != 0, "You have no guild.");
        spread(new Relayed(said, "", hero.team));
      }
      case WHISPER -> {
        Presence listener =
            present(players.online(to).orElse(null), "Nobody of that name is online.");
        spread(new Relayed(said, listener.name(), 0));
      }
    }
  }

  private void spread(Relayed line) {
    deliver(line);
    neighbours.tell(line);
  }

  private void deliver(Relayed line) {
    for (Player player : players.all()) {
      Character hero = player.hero();
      if (line.team() != 0
          ? hero.team == line.team()
          : hero.name.equals(line.listener()) || hero.name.equals(line.said().speaker())) {
        world.send(player.connection(), line.said());
      }
    }
  }
}
