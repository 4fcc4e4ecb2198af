package dev.statecast.arena;

import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.arena.net.Peer;
import dev.statecast.arena.rules.GameSchema;
import dev.statecast.arena.trial.Ending;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.Recording;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs a recorded duel again, from its inputs alone. */
@Command(
    name = "replay",
    description = {
      "Plays a file of duel --record at full speed, with no window.",
      "The exit status is 0 only if every step has its recorded checksum."
    })
@SuppressWarnings("NullAway.Init")
final class ReplayCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE")
  Path file;

  @Spec CommandSpec command;

  @Override
  public Integer call() {
    try (World world = new World(GameSchema.get())) {
      Match match = Match.play(world, Recording.load(file));
      Peer viewer = new Peer(world, match, () -> null, effect -> {});
      match.fastForward(Long.MAX_VALUE);
      world.tick();
      Ending end = Ending.of(viewer);
      if (end.problem() != null) {
        return fail(file + ": " + end.problem());
      }
      command
          .commandLine()
          .getOut()
          .printf(
              "%d steps played as recorded, to the checksum %08x and the knockouts %s%n",
              end.steps(), end.checksum(), end.knockouts())
          .flush();
      return 0;
    } catch (FileSystemException e) {
      return fail(
          file + (e instanceof NoSuchFileException ? ": no such file" : ": cannot be read"));
    } catch (IOException e) {
      return fail(e.getMessage());
    } catch (IllegalArgumentException | ReplicationException e) {
      return fail(file + ": " + e.getMessage());
    }
  }

  private int fail(@Nullable String line) {
    command.commandLine().getErr().printf("%s%n", line).flush();
    return 1;
  }
}
