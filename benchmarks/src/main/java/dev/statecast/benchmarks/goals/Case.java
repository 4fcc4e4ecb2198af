package dev.statecast.benchmarks.goals;

import dev.statecast.benchmarks.contenders.Side;
import dev.statecast.benchmarks.workload.Mix;
import java.util.Comparator;
import java.util.Locale;

/** What the contenders are compared in. */
public record Case(Side side, int actors, Mix mix) {
  static final Case SEND_FEW = new Case(Side.SEND, 1_000, Mix.TYPICAL);
  static final Case SEND_IDLE = new Case(Side.SEND, 10_000, Mix.IDLE);
  static final Case SEND_TYPICAL = new Case(Side.SEND, 10_000, Mix.TYPICAL);
  static final Case SEND_BUSY = new Case(Side.SEND, 10_000, Mix.BUSY);
  static final Case SEND_MANY = new Case(Side.SEND, 100_000, Mix.TYPICAL);
  static final Case RECEIVE_TYPICAL = new Case(Side.RECEIVE, 10_000, Mix.TYPICAL);
  static final Case RECEIVE_BUSY = new Case(Side.RECEIVE, 10_000, Mix.BUSY);

  static final Comparator<Case> ORDER =
      Comparator.comparing(Case::side).thenComparingInt(Case::actors).thenComparing(Case::mix);

  String label() {
    return String.format(Locale.ROOT, "%s %,d %s", side, actors, mix).toLowerCase(Locale.ROOT);
  }
}
