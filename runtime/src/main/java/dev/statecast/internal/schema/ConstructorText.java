package dev.statecast.internal.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A class's constructors as one word of a line: {@code (int:hp,float)()}. */
public final class ConstructorText {
  private ConstructorText() {}

  /** Each constructor is as in {@code "int hp, float"}. */
  public static String print(List<String> constructors) {
    return constructors.stream()
        .map(each -> "(" + each.replace(", ", ",").replace(' ', ':') + ")")
        .collect(Collectors.joining());
  }

  public static List<String> parse(@Nullable String word) {
    List<String> constructors = new ArrayList<>();
    if (word != null) {
      for (String each : word.substring(1, word.length() - 1).split("\\)\\(", -1)) {
        constructors.add(each.replace(':', ' ').replace(",", ", "));
      }
    }
    return constructors;
  }
}
