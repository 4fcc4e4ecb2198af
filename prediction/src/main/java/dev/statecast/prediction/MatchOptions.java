package dev.statecast.prediction;

import dev.statecast.prediction.internal.match.Settings;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What a host decides for its {@link Match}. Its guests are told. Each method returns a copy. */
public final class MatchOptions {
  private static final class Values {
    int rate;
    int minPlayers = 2;
    int maxPlayers = 2;
    int spectators;
    int inputDelay = Settings.AUTOMATIC;
    int maxRollback;
    int timeoutMillis = 5_000;
    boolean hostPlays = true;
    boolean sharesSecrets;
    @Nullable Long seed;
  }

  private final Consumer<Values> choices;

  private MatchOptions(Consumer<Values> choices) {
    this.choices = choices;
    // Only to check them.
    settings(() -> 0);
  }

  /**
   * A match of two players that rolls back up to a quarter of a second.
   *
   * @param stepsPerSecond from 1 to 1,000
   */
  public static MatchOptions of(int stepsPerSecond) {
    return new MatchOptions(
        values -> {
          values.rate = stepsPerSecond;
          values.maxRollback = stepsPerSecond / 4;
        });
  }

  /**
   * It starts with so many players, up to 8. Another can join only in the place of one who left.
   */
  public MatchOptions withPlayers(int players) {
    return withPlayers(players, players);
  }

  /** It starts once it has {@code toStart} players, and takes more until it has {@code most}. */
  public MatchOptions withPlayers(int toStart, int most) {
    return with(
        values -> {
          values.minPlayers = toStart;
          values.maxPlayers = most;
        });
  }

  /** How many may watch at once: none by default, and at most 256. They get the whole state. */
  public MatchOptions withSpectators(int most) {
    return with(values -> values.spectators = most);
  }

  /**
   * An input counts so many steps after it is read, up to 1,000. By default that is 33 ms, or more
   * if the players' round trips are longer than a rollback can hide.
   */
  public MatchOptions withInputDelay(int steps) {
    Settings.check("the input delay", steps, 0, Settings.MAX_STEPS);
    return with(values -> values.inputDelay = steps);
  }

  /**
   * A world runs at most so many steps on guessed inputs, up to 1,000, and then waits. With 0 the
   * match is in lock-step: it never guesses, and never replays.
   */
  public MatchOptions withMaxRollback(int steps) {
    return with(values -> values.maxRollback = steps);
  }

  /**
   * How long a player may keep the others waiting, at once or bit by bit, before it is dropped: 5
   * seconds by default, and from 100 ms to 10 minutes.
   */
  public MatchOptions withTimeout(Duration timeout) {
    return with(
        values ->
            values.timeoutMillis =
                (int) Math.max(0, Math.min(timeout.toMillis(), Integer.MAX_VALUE)));
  }

  /** Fixes what {@link Step#random} follows from. By default each match has another seed. */
  public MatchOptions withSeed(long seed) {
    return with(values -> values.seed = seed);
  }

  /** The host runs the match and passes inputs on, but is no player. */
  public MatchOptions withDedicatedHost() {
    return with(values -> values.hostPlays = false);
  }

  /**
   * Lets the first state have {@code SERVER_ONLY} and {@code OWNER_ONLY} classes and properties,
   * and sends those to every guest. By default the host refuses to start with one.
   */
  public MatchOptions withSecretsShared() {
    return with(values -> values.sharesSecrets = true);
  }

  boolean sharesSecrets() {
    return values().sharesSecrets;
  }

  private Values values() {
    Values values = new Values();
    choices.accept(values);
    return values;
  }

  /** For one match, which has a seed of its own unless one is set. */
  Settings settings() {
    return settings(() -> new SecureRandom().nextLong());
  }

  private Settings settings(LongSupplier newSeed) {
    Values values = values();
    return new Settings(
        values.rate,
        values.minPlayers,
        values.maxPlayers,
        values.spectators,
        values.inputDelay,
        values.maxRollback,
        values.timeoutMillis,
        values.hostPlays,
        values.seed != null ? values.seed : newSeed.getAsLong());
  }

  private MatchOptions with(Consumer<Values> choice) {
    return new MatchOptions(choices.andThen(choice));
  }
}
