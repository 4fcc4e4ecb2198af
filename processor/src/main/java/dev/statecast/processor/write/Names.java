package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import dev.statecast.processor.model.MarkedClass;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Hands out the names of one scope, each once. */
final class Names {
  private final Set<String> taken;

  Names(String... reserved) {
    taken = new HashSet<>(List.of(reserved));
  }

  /** For the classes that are nested in a marked class's generated one. */
  static Names ofNestedClasses(MarkedClass marked) {
    // A class of the default package has no longer name to go by.
    return new Names(
        marked.namedClasses().stream()
            .filter(name -> name.packageName().isEmpty())
            .map(ClassName::simpleName)
            .toArray(String[]::new));
  }

  String claim(String stem) {
    return claim(stem, "");
  }

  /** The stem and the suffix, with a number between them if they are taken. */
  String claim(String stem, String suffix) {
    String name = stem + suffix;
    for (int i = 2; !SourceVersion.isName(name) || !taken.add(name); i++) {
      name = stem + "_" + i + suffix;
    }
    return name;
  }
}
