package dev.statecast.sample.server;

import dev.statecast.Connection;
import dev.statecast.Login;
import dev.statecast.World;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.PlayerController;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets players in and out. A token is {@code name}, or {@code name:race:class} to choose what a new
 * hero is. There are no passwords: a real game would check one here.
 */
final class Logins {
  static final int FRAMES_BETWEEN_SAVES = GameState.frames(30);
  private static final Logger LOG = Logger.getLogger(Logins.class.getName());

  /** A name is also part of a file's name, so it has nothing but letters and digits. */
  private static final Pattern TOKEN =
      Pattern.compile("([A-Za-z][A-Za-z0-9]{1,15})(?::([^:]{0,32}):([^:]{0,32}))?");

  private final Realm realm;
  private final World world;
  private final Saves saves;

  Logins(Realm realm, Saves saves) {
    this.realm = realm;
    this.saves = saves;
    world = realm.world;
    world.factory(PlayerController.class, () -> new Player(realm));
    world.authenticate((connection, token) -> CompletableFuture.completedFuture(check(token)));
    world.onConnection(this::join);
    world.onDisconnection(this::leave);
  }

  /** Each player has their own rhythm, so that the disk's work is spread over the frames. */
  void saveThoseDue() {
    for (Player player : realm.players.all()) {
      if (Math.floorMod(realm.frame() + player.hero().name.hashCode(), FRAMES_BETWEEN_SAVES) == 0) {
        save(player);
      }
    }
  }

  void save(Player player) {
    try {
      saves.save(world, player.hero());
    } catch (IOException e) {
      LOG.warning("cannot save " + player.hero().name + ": " + e);
      player.tell("The server could not save your hero.");
    }
  }

  /** The account is the hero that the player gets if there is no saved one. */
  private Login check(String token) {
    Matcher parts = TOKEN.matcher(token);
    if (!parts.matches()) {
      return Login.refuse(
          "a name has 2 to 16 letters from A to Z or digits, and starts with a letter");
    }
    try {
      String race = Objects.requireNonNullElse(parts.group(2), "");
      String profession = Objects.requireNonNullElse(parts.group(3), "");
      return Login.accept(realm.templates.hero(parts.group(1), race, profession));
    } catch (Refusal refusal) {
      return Login.refuse(String.valueOf(refusal.getMessage()));
    }
  }

  private void join(Connection connection) {
    Character newcomer = (Character) Objects.requireNonNull(connection.account());
    dismissIfCutOff(realm.players.find(newcomer.name));
    if (realm.players.online(newcomer.name).isPresent()) {
      connection.close(newcomer.name + " is online already");
      return;
    }
    try {
      Character saved = saves.load(world, newcomer.name);
      if (saved == null) {
        world.spawn(newcomer);
      }
      enter(saved == null ? newcomer : saved, connection);
    } catch (IOException e) {
      // Starting afresh would overwrite a file that someone may yet mend.
      LOG.warning("cannot load " + newcomer.name + ": " + e);
      connection.close("the save of " + newcomer.name + " cannot be read");
    }
  }

  /** A client that has crashed would else hold its hero until the time to resume is up. */
  private void dismissIfCutOff(@Nullable Player former) {
    if (former != null && former.connection().isSuspended()) {
      Connection connection = former.connection();
      leave(connection);
      connection.close("you have logged in again");
    }
  }

  /** The hero is the root of all that is the player's: controller, record, items and pets. */
  private void enter(Character hero, Connection connection) {
    if (!realm.zones.contains(hero)) {
      realm.zones.sendToShrine(hero);
    }
    realm.kin.familyOf(hero).forEach(realm.templates::addMissingRatings);
    Player player = new Player(realm);
    player.possess(hero);
    world.spawn(player);
    world.setParent(player, hero);
    world.setOwner(hero, connection);
    realm.zones.place(hero);
    realm.zones.show(connection, hero);
  }

  private void leave(Connection connection) {
    for (Player player : realm.players.all()) {
      if (player.connection() == connection) {
        realm.parties.leave(player);
        save(player);
        realm.population.removeWithPets(player.hero());
      }
    }
  }
}
