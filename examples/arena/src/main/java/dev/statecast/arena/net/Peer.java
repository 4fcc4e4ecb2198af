package dev.statecast.arena.net;

import dev.statecast.World;
import dev.statecast.arena.rules.Bot;
import dev.statecast.arena.rules.Effect;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.Move;
import dev.statecast.arena.rules.Rocket;
import dev.statecast.prediction.Desync;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.Step;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes a world run the whole game in a match. Hosts, guests and playbacks are all set up so. */
public final class Peer extends View {
  public static final int LAST_STEP = 10_000;

  public final Match match;
  private @Nullable Desync desync;

  public Peer(
      World world,
      Match match,
      Supplier<? extends @Nullable Move> input,
      Consumer<Effect> effects) {
    super(world, match.smooth(Fighter.class), match.smooth(Rocket.class));
    this.match = match;
    match.input(Move.class, input);
    match.onJoin(this::seat);
    match.onLeave(this::dropScore);
    match.onStep(
        step -> {
          if (step.number() == LAST_STEP) {
            match.finish();
          }
        });
    match.onDesync(found -> desync = found);
    // Every peer runs every step, so no effect is sent.
    world.onSpawn(Fighter.class, fighter -> fighter.effects = effects);
  }

  /** A bot is a source of inputs, outside the steps, so its own state needs no rollback. */
  public static Peer bot(World world, Match match, long seed) {
    Bot bot = new Bot(seed);
    Supplier<@Nullable Move> input =
        () ->
            fighterOf(match.localPlayer(), world)
                .map(me -> bot.think(me.place(), me.enemiesIn(world)))
                .orElse(null);
    return new Peer(world, match, input, effect -> {});
  }

  @Override
  public boolean isMine(Fighter fighter) {
    return fighter.seat == match.localPlayer();
  }

  /** What has gone wrong, in one line. A host plays on after a guest's desync. */
  public Optional<String> problem() {
    return Optional.ofNullable(desync != null ? desync.toString() : match.stopReason());
  }

  private void seat(Step step, int player) {
    Fighter fighter = Fighter.inSeat(player);
    step.spawn(fighter.score);
    step.spawn(fighter);
    match.steer(fighter, player);
  }

  /** The fighter goes with its player. */
  private void dropScore(Step step, int player) {
    fighterOf(player, world).ifPresent(fighter -> step.despawn(fighter.score));
  }

  private static Optional<Fighter> fighterOf(int player, World world) {
    return world.all(Fighter.class).stream().filter(fighter -> fighter.seat == player).findAny();
  }
}
