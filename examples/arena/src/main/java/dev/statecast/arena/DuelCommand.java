package dev.statecast.arena;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.arena.net.DuelTerms;
import dev.statecast.arena.net.Peer;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.GameSchema;
import dev.statecast.arena.trial.DuelTrial;
import dev.statecast.arena.trial.Outcome;
import dev.statecast.arena.window.ArenaWindow;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.Recording;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The peers of one match in one process. */
@Command(
    name = "duel",
    description = {
      "Starts a window and bot peers, which send each other only their inputs.",
      "With no display bots play, and the exit status is 0 only if there were rollbacks (in"
          + " lock-step: none) and all end equal."
    })
final class DuelCommand implements Callable<Integer> {
  @Mixin SharedOptions options = new SharedOptions();

  @Option(names = "--players", paramLabel = "COUNT", description = "How many peers.")
  int players = 3;

  @Option(names = "--mesh", description = "Links every two peers, and not only each to the host.")
  boolean mesh;

  @Option(
      names = "--max-rollback",
      paramLabel = "STEPS",
      description = "How far a peer runs on guesses. 0 is lock-step.")
  int maxRollback = Fighter.STEPS_PER_SECOND / 4;

  @Option(names = "--record", paramLabel = "FILE", description = "Saves the match, for replay.")
  @Nullable Path file;

  @Override
  public Integer call() throws Exception {
    NetworkConditions network = options.network();
    options.check("--players", players, 2, 8);
    options.check("--max-rollback", maxRollback, 0, Fighter.STEPS_PER_SECOND);
    // Found out before the match, which would otherwise be lost.
    if (file != null && (Files.isDirectory(file) || !Files.isDirectory(file.resolveSibling(".")))) {
      throw new ParameterException(
          options.command.commandLine(), "--record needs a file in a folder that exists: " + file);
    }
    DuelTerms terms = new DuelTerms(players, mesh, maxRollback);
    return options.hasWindow() ? play(terms) : measure(terms, network);
  }

  private int measure(DuelTerms terms, NetworkConditions network) {
    try (DuelTrial trial = new DuelTrial(terms, network)) {
      Recording recording = trial.host().record();
      trial.play();
      Outcome outcome = trial.outcome();
      PrintWriter out = options.command.commandLine().getOut();
      out.printf("%s, %s%n%s", options.describeNetwork(), terms.describe(), outcome.table())
          .flush();
      return save(recording) && outcome.passes() ? 0 : 1;
    }
  }

  /** A bot hosts, and the person is the last guest. */
  private int play(DuelTerms terms) throws Exception {
    // Conditions are a world's and not a link's, so each end of a link adds its half.
    WorldOptions half = WorldOptions.defaults().withConditions(options.partOfNetwork(2));
    List<World> worlds =
        Stream.generate(() -> new World(GameSchema.get(), half)).limit(players).toList();
    int last = players - 1;
    List<World> botWorlds = worlds.subList(0, last);
    try {
      List<Match> matches = terms.open(worlds, new Loopback()::listen);
      List<Peer> bots = new ArrayList<>();
      for (int i = 0; i < last; i++) {
        bots.add(Peer.bot(worlds.get(i), matches.get(i), i));
      }
      Recording recording = matches.get(0).record();
      Loopback.tickUntil(
          ArenaWindow.open(
              (input, effects) -> new Peer(worlds.get(last), matches.get(last), input, effects)),
          botWorlds);
      List<String> problems = bots.stream().flatMap(bot -> bot.problem().stream()).toList();
      problems.forEach(problem -> complain("a bot: " + problem));
      return save(recording) && problems.isEmpty() ? 0 : 1;
    } finally {
      botWorlds.forEach(World::close);
    }
  }

  private boolean save(Recording recording) {
    if (file == null) {
      return true;
    } else if (recording.lastStep() == 0) {
      complain("nothing is saved, since the match has not started");
      return false;
    }
    try {
      recording.save(file);
      return true;
    } catch (IOException e) {
      complain("cannot save " + file + ": " + e);
      return false;
    }
  }

  private void complain(String line) {
    options.command.commandLine().getErr().printf("%s%n", line).flush();
  }
}
