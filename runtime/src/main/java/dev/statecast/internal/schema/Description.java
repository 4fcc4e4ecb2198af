package dev.statecast.internal.schema;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A set of declarations, and its text. Every line stands alone, so their order does not matter:
 *
 * <pre>
 * class Hero = 2 extends=Pawn
 * Hero.gold = 1 int condition=OWNER_ONLY
 * Hero.mode = 2 enum:game.Mode
 *
 * enum game.Mode
 * game.Mode.IDLE = 1
 * </pre>
 */
public final class Description {
  private final Map<String, Declaration> declarations = new TreeMap<>();
  private final Map<Declaration.Kind, Map<Integer, Declaration>> byNumber =
      new EnumMap<>(Declaration.Kind.class);

  /**
   * Joins declarations; equal ones count once.
   *
   * @throws DescriptionException if two that differ have one name
   */
  public Description(Collection<Declaration> all) {
    for (Declaration declaration : all) {
      if (declaration.number() != 0) {
        byNumber
            .computeIfAbsent(declaration.kind(), kind -> new TreeMap<>())
            .put(declaration.number(), declaration);
      }
      Declaration other = declarations.put(declaration.name(), declaration);
      if (other != null && !other.equals(declaration)) {
        throw new DescriptionException(
            declaration.name() + " is described in two ways; rebuild every module that uses it");
      }
    }
  }

  /** Reads a description's text, or throws {@link DescriptionException}. */
  public static Description parse(String text) {
    return new Description(DescriptionParser.parse(text));
  }

  /**
   * Reads the constants of generated classes as one description. They may repeat one another, and a
   * long one comes in pieces.
   */
  public static Description join(String... texts) {
    Set<String> lines = new LinkedHashSet<>();
    for (String text : texts) {
      Collections.addAll(lines, text.split("\n", -1));
    }
    return parse(String.join("\n", lines));
  }

  /** Sorted by name. */
  public Collection<Declaration> declarations() {
    return Collections.unmodifiableCollection(declarations.values());
  }

  /** The declarations of one kind, in the order of their numbers. */
  public List<Declaration> numbered(Declaration.Kind kind) {
    return List.copyOf(byNumber.getOrDefault(kind, Map.of()).values());
  }

  /** The value types that a declaration's members reach, at any depth, by name. */
  public Map<String, Declaration> valueTypesOf(Declaration holder) {
    Map<String, Declaration> found = new TreeMap<>();
    Deque<Member> open = new ArrayDeque<>(holder.members());
    while (!open.isEmpty()) {
      for (WireType type : open.remove().namedTypes()) {
        Declaration named = require(type);
        if (found.put(named.name(), named) == null) {
          open.addAll(named.members());
        }
      }
    }
    return found;
  }

  public @Nullable Declaration find(String name) {
    return declarations.get(name);
  }

  public @Nullable Declaration find(Declaration.Kind kind, int number) {
    return byNumber.getOrDefault(kind, Map.of()).get(number);
  }

  public @Nullable Declaration find(Declaration.Kind kind, String name) {
    Declaration found = declarations.get(name);
    return found != null && found.kind() == kind ? found : null;
  }

  public Declaration require(Declaration.Kind kind, String name) {
    Declaration found = find(kind, name);
    if (found == null) {
      throw new DescriptionException(
          kind.word() + " " + DescriptionException.quote(name) + " is used but not described");
    }
    return found;
  }

  /** The declaration that an enum, struct or union type names. */
  public Declaration require(WireType named) {
    return require(Declaration.Kind.valueOf(named.kind().name()), named.name());
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner("\n");
    declarations.values().forEach(declaration -> text.add(declaration.toString()));
    return text.toString();
  }
}
