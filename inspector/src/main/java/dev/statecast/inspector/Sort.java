package dev.statecast.inspector;

import java.util.Comparator;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The column by which a page wants a table ordered. */
record Sort(String column, boolean isDescending) {
  static final Sort DEAREST = parse("-sent");

  /** A column's name, with a minus before it for the largest first. */
  static Sort parse(String text) {
    return text.startsWith("-") ? new Sort(text.substring(1), true) : new Sort(text, false);
  }

  /** A figure that is not measured yet is less than any other. */
  static <R> Comparator<R> byRate(Function<R, @Nullable Long> rate) {
    return Comparator.comparingLong(row -> Objects.requireNonNullElse(rate.apply(row), -1L));
  }

  static <R> Comparator<R> byText(Function<R, String> text) {
    return Comparator.comparing(text, String.CASE_INSENSITIVE_ORDER);
  }

  Sort or(Sort usual) {
    return column.isEmpty() ? usual : this;
  }

  <R> Comparator<R> direct(Comparator<R> ascending) {
    return isDescending ? ascending.reversed() : ascending;
  }
}
