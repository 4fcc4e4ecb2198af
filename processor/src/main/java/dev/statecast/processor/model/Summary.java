package dev.statecast.processor.model;

import com.palantir.javapoet.ClassName;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What the rest of a build needs to know of a marked class. Its generated class carries the same
 * facts in constants, so a summary is equal whether it was read from source or from a jar.
 *
 * @param generated its {@code XState}, a struct's {@code XStruct} or an event's {@code XEventType}
 * @param declaration its own part of the description
 * @param uses the qualified names of its marked superclass, and of the marked classes and structs
 *     in its properties and RPCs
 */
public record Summary(
    ClassName source,
    ClassName generated,
    Declaration declaration,
    Description description,
    List<String> uses) {
  /** The generated constant that holds the description. */
  public static final String DESCRIPTION = "DESCRIPTION";

  /** The generated constant that holds the version of the code. */
  public static final String CODE_VERSION = "CODE_VERSION";

  /** The generated constant that lists qualified names, one to a line. */
  public static final String USES = "USES";

  /** The constant of a state that names its class's RPCs, one to a line. */
  public static final String RPCS = "RPCS";

  /** The class with the stubs, for the class that has this name in the schema. */
  public static ClassName stubsOf(ClassName state, String name) {
    return state.peerClass(name + "Rpc");
  }

  public boolean isLayer() {
    return declaration.kind() == Declaration.Kind.CLASS;
  }

  public boolean isEvent() {
    return declaration.kind() == Declaration.Kind.EVENT;
  }

  public boolean isStruct() {
    return declaration.kind() == Declaration.Kind.STRUCT;
  }

  /** It exists only if there are RPCs. */
  public ClassName stubs() {
    return stubsOf(generated, declaration.name());
  }

  /** In the order of their names. */
  public List<Declaration> rpcs() {
    return description.declarations().stream()
        .filter(each -> each.kind() == Declaration.Kind.RPC)
        .toList();
  }

  /** {@code Hero$move} gives {@code move}. */
  public String methodOf(Declaration rpc) {
    return rpc.name().substring(declaration.name().length() + 1);
  }

  /** Some declarations and the value types that they reach, short of other struct classes. */
  public Description partFor(List<Declaration> roots) {
    Set<Declaration> part = new HashSet<>(roots);
    Deque<Declaration> open = new ArrayDeque<>(roots);
    while (!open.isEmpty()) {
      open.remove().members().stream()
          .flatMap(member -> member.namedTypes().stream())
          .map(type -> description.find(type.name()))
          .filter(found -> found != null && part.add(found))
          .forEach(open::add);
    }
    return new Description(part);
  }

  public ClassName replicator() {
    return generated.peerClass(declaration.name() + "Replicator");
  }
}
