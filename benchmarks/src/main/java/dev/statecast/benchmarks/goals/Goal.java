package dev.statecast.benchmarks.goals;

import java.math.BigDecimal;

/** A figure, which is NaN if it was not measured, and the bound that it should keep. */
record Goal(String what, double figure, String bound, boolean isMet) {
  static Goal atLeast(double least, String what, double figure) {
    return new Goal(what, figure, "at least " + plain(least), figure >= least);
  }

  static Goal atMost(double most, String what, double figure) {
    return new Goal(what, figure, "at most " + plain(most), figure <= most);
  }

  static Goal below(double limit, String what, double figure) {
    return new Goal(what, figure, "below " + plain(limit), figure < limit);
  }

  String verdict() {
    if (Double.isNaN(figure)) {
      return "not measured";
    }
    return isMet ? "met" : "missed";
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
