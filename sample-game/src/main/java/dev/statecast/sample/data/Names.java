package dev.statecast.sample.data;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Names are kept in lower case, so that the case in which one is typed never matters. */
public final class Names {
  private Names() {}

  public static String key(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }

  /** The name as it is shown, with a capital. */
  public static String title(String name) {
    int first = name.isEmpty() ? 0 : name.offsetByCodePoints(0, 1);
    return name.substring(0, first).toUpperCase(Locale.ROOT) + name.substring(first);
  }

  /** The template of this name in any letter case, or null. */
  public static <T> @Nullable T find(Map<String, T> templates, @Nullable String name) {
    return name == null ? null : templates.get(key(name));
  }
}
