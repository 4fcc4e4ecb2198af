package dev.statecast.processor.model;

import com.palantir.javapoet.ClassName;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the rest of a build needs to know of a marked class. Its generated class carries the same
 * facts in constants, so a summary is equal whether it was read from source or from a jar.
 *
 * @param declaration its own part of the description
 * @param uses the qualified names of its parent, and of the marked classes and structs in its
 *     properties and RPCs
 * @param adapters the qualified names of those of its module's adapters that its members use
 */
public record Summary(
    Origin origin,
    ClassCode code,
    Declaration declaration,
    Description description,
    List<String> uses,
    List<String> adapters) {
  /** The generated constant that holds the description. */
  public static final String DESCRIPTION = "DESCRIPTION";

  /** The generated constant that holds the qualified name of a private class. */
  public static final String SOURCE = "SOURCE";

  /** The generated constant that holds the version of the code. */
  public static final String CODE_VERSION = "CODE_VERSION";

  /** The generated constant that lists qualified names, one to a line. */
  public static final String USES = "USES";

  /** The generated constant that lists {@link #adapters}, one to a line. */
  public static final String ADAPTERS = "ADAPTERS";

  /** The constant of a struct that lists the classes below it, one to a line. */
  public static final String SUBCLASSES = "SUBCLASSES";

  /** The constant of a state that names its class's RPCs, one to a line. */
  public static final String RPCS = "RPCS";

  /** The constant of a schema that holds its {@link SchemaModel#listing}. */
  public static final String LISTING = "LISTING";

  public ClassName source() {
    return origin.type();
  }

  /** False for a class that is only a line in the schema, and so has none of the next three. */
  public boolean hasCode() {
    return code instanceof ClassCode.Files;
  }

  /** Its {@code XState}, a struct's {@code XStruct} or an event's {@code XEventType}. */
  public ClassName generated() {
    return ((ClassCode.Files) code).main();
  }

  public ClassName replicator() {
    return ((ClassCode.Files) code).replicator();
  }

  /** It exists only if there are RPCs or predicted methods. */
  public ClassName stubs() {
    return ((ClassCode.Files) code).stubs();
  }

  /** The same under the names that a schema has for the class and for its parent. */
  Summary named(String name, @Nullable String parent) {
    if (name.equals(declaration.name()) && Objects.equals(parent, declaration.superclass())) {
      return this;
    }
    Renaming renaming = new Renaming(declaration.name(), name);
    Attributes others = declaration.attributes().without(Attributes.EXTENDS);
    Declaration own =
        declaration
            .withName(name)
            .with(
                parent == null ? others : others.with(Attributes.EXTENDS, parent),
                declaration.members());
    List<Declaration> all = new ArrayList<>(description.declarations());
    all.replaceAll(each -> each.name().equals(declaration.name()) ? own : renaming.apply(each));
    return new Summary(origin, code, own, new Description(all), uses, adapters);
  }

  /** Whether it goes by a name such as {@code game/Wand/Charge}, because of a namesake. */
  public boolean hasQualifiedName() {
    return declaration.name().contains("/");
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

  /** With the predicted methods, in the order of their names. */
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
    Map<String, Declaration> part = new HashMap<>();
    roots.forEach(root -> part.put(root.name(), root));
    Deque<Declaration> open = new ArrayDeque<>(roots);
    while (!open.isEmpty()) {
      for (Member member : open.remove().members()) {
        for (WireType type : member.namedTypes()) {
          Declaration found = description.find(type.name());
          if (found != null && part.putIfAbsent(found.name(), found) == null) {
            open.add(found);
          }
        }
      }
    }
    return new Description(part.values());
  }
}
