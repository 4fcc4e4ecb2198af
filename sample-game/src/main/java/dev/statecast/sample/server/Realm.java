package dev.statecast.sample.server;

import dev.statecast.Cluster;
import dev.statecast.World;
import dev.statecast.prediction.Simulation;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Kin;
import dev.statecast.sample.actors.Roster;
import dev.statecast.sample.data.GameData;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The game on the server: its rules, and the order in which they run. */
public final class Realm {
  final World world;
  private final GameState state = new GameState();
  final Random random;
  final Kin kin;
  final Templates templates;
  final Neighbours neighbours;
  final Zones zones;
  final Population population;
  final Players players;
  final Quests quests;
  final Combat combat;
  final Magic magic;
  final Shop shop;
  final Pets pets;
  final Parties parties;
  final Chat chat;
  private final Camps camps;
  private final Logins logins;

  /** Fills a world with zones and creatures, and lets in the players who connect to it. */
  public Realm(World world, GameData data, Saves saves, long seed) {
    this(world, null, data, saves, seed);
  }

  /** With a cluster that is ready, it fills only this server's part of the world. */
  Realm(World world, @Nullable Cluster cluster, GameData data, Saves saves, long seed) {
    this.world = world;
    data.addTo(world.assets());
    state.spells.putAll(data.spells());
    state.wares.putAll(data.items());
    state.quests.putAll(data.quests());
    world.spawn(state);
    Simulation.of(world, GameState.STEPS_PER_SECOND);

    random = new Random(seed);
    kin = new Kin(world);
    templates = new Templates(data, random);
    neighbours = new Neighbours(world, cluster);
    zones = new Zones(world, data, neighbours);
    population = new Population(world, zones);
    players = new Players(world, neighbours);
    quests = new Quests(data);
    combat = new Combat(population, zones, new Rewards(data, quests), world, random);
    magic = new Magic(world, data, combat);
    shop = new Shop(data);
    pets = new Pets(world, population);
    parties = new Parties(world, players, random);
    chat = new Chat(world, zones, players, parties, neighbours);
    camps = new Camps(this, data);
    logins = new Logins(this, saves);
  }

  /**
   * Plays one frame of the rules. Call {@link World#receive} before it, which runs the characters'
   * steps, and {@link World#send} after.
   */
  public void step() {
    state.paused = false;
    state.frame++;
    population.forEach(
        character -> {
          if (character.isAlive()) {
            steer(character);
          }
          combat.step(character);
        });
    camps.step();
    parties.step();
    population.forEach(zones::place);
    publish();
    logins.saveThoseDue();
  }

  /** Makes everything stand still until the next frame, though the world goes on ticking. */
  public void pause() {
    state.paused = true;
  }

  /** Saves every hero who is online, as before a shutdown. */
  public void saveAll() {
    players.all().forEach(logins::save);
  }

  long frame() {
    return state.frame;
  }

  private void steer(Character character) {
    if (character.controller == null) {
      new Brain(this, character).steer();
    } else {
      character.controller.steer();
    }
  }

  /** Brings each player's view, and the list of who is online, up to date. */
  private void publish() {
    players.all().forEach(player -> zones.show(player.connection(), player.hero()));
    state.players.clear();
    state.players.addAll(players.online());
    neighbours.exchange(() -> new Roster(players.listed(), camps.dwellers()));
  }
}
