package dev.statecast.processor.proto;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Hands out the names of one protobuf scope. Protoc and its generators change case and drop
 * underscores, so names that differ only in those count as one.
 */
final class ProtoNames {
  private final Set<String> taken = new HashSet<>();

  ProtoNames(String... reserved) {
    for (String name : reserved) {
      taken.add(fold(name));
    }
  }

  /** A free name, of which the forms with each of the endings are free too. */
  String claim(String wanted, String... endings) {
    for (int i = 1; ; i++) {
      String name = i == 1 ? wanted : wanted + "_" + i;
      List<String> forms = new ArrayList<>(List.of(fold(name)));
      for (String ending : endings) {
        forms.add(fold(name + ending));
      }
      if (Collections.disjoint(taken, forms)) {
        taken.addAll(forms);
        return name;
      }
    }
  }

  private static String fold(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }

  static String camel(String name, boolean upperFirst) {
    StringBuilder text = new StringBuilder();
    boolean upper = upperFirst;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c != '_') {
        text.append(upper ? Character.toUpperCase(c) : c);
      }
      upper = c == '_';
    }
    return text.toString();
  }
}
