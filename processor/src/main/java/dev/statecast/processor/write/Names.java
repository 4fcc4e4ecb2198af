package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Summary;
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

  /** For the constants of a generated class, but for those that have the same name in each. */
  static Names ofConstants() {
    return new Names(
        "INSTANCE",
        "SHAPE",
        "TEXTS",
        "TYPE",
        Summary.CODE_VERSION,
        Summary.DESCRIPTION,
        Summary.RPCS,
        Summary.SOURCE,
        Summary.USES,
        Summary.ADAPTERS);
  }

  /** For the classes that are nested in a marked class's generated one. */
  static Names ofNestedClasses(MarkedClass marked) {
    return new Names(
        marked.namedClasses().stream().map(ClassName::simpleName).toArray(String[]::new));
  }

  /** A scope inside this one, in which some more names are taken. */
  Names and(String... reserved) {
    Names inner = new Names(reserved);
    inner.taken.addAll(taken);
    return inner;
  }

  /** The usual name, or the other if that is taken. */
  String claimAny(String usual, String other) {
    return claim(taken.contains(usual) ? other : usual);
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
