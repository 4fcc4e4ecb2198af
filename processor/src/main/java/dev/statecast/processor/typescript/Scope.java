package dev.statecast.processor.typescript;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Hands out the identifiers of one scope, each once. A name that is taken gets an underscore. */
final class Scope {
  /** Words that Java allows as a name, and a module's variable or parameter cannot have. */
  private static final String KEYWORDS =
      "$ arguments await debugger delete eval export function in let typeof undefined var with yield";

  /** What no type may be called, and the globals that generated code names. */
  private static final String TYPES =
      "any as asserts bigint globalThis infer intrinsic is keyof never number object readonly"
          + " string symbol type unique unknown"
          + " Object Partial Promise ReadonlyMap ReadonlySet Uint8Array";

  /** A property of such a name would change how its object behaves, or fail to compile. */
  private static final String INHERITED =
      "__proto__ constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString"
          + " toString valueOf";

  private final Set<String> taken = new HashSet<>();

  private Scope(String reserved) {
    taken.addAll(List.of(reserved.split(" ", -1)));
  }

  static Scope ofModule() {
    return new Scope(KEYWORDS + " " + TYPES + " $description");
  }

  static Scope ofParameters() {
    return new Scope(KEYWORDS + " actor world");
  }

  static Scope ofProperties() {
    return new Scope(INHERITED);
  }

  /** The scope of a subclass. */
  Scope inner() {
    Scope inner = new Scope("");
    inner.taken.addAll(taken);
    return inner;
  }

  String claim(String wanted) {
    StringBuilder legal = new StringBuilder();
    // Java also allows currency signs, some invisible characters, and any connector at the start.
    wanted.codePoints().forEach(c -> legal.appendCodePoint(isLegal(c, legal.isEmpty()) ? c : '_'));
    while (!taken.add(legal.toString())) {
      legal.append('_');
    }
    return legal.toString();
  }

  private static boolean isLegal(int c, boolean isFirst) {
    return c == '$'
        || (isFirst
            ? Character.isUnicodeIdentifierStart(c)
            : Character.isUnicodeIdentifierPart(c) && !Character.isIdentifierIgnorable(c));
  }
}
