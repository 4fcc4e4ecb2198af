package dev.statecast.internal.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A class and its ancestors.
 *
 * @param classes the class itself first
 */
public record ClassHierarchy(List<Declaration> classes) {
  /** The most layers that an actor may have. */
  public static final int MAX_LENGTH = 100;

  /** Throws {@link DescriptionException} if an ancestor is missing, or the line has no end. */
  public static ClassHierarchy of(Description description, Declaration type) {
    List<Declaration> classes = new ArrayList<>(List.of(type));
    for (String above = type.superclass(); above != null; ) {
      if (classes.size() == MAX_LENGTH) {
        String name = DescriptionException.quote(type.name());
        throw new DescriptionException(
            name + " extends itself, or has more than " + MAX_LENGTH + " layers");
      }
      Declaration ancestor = description.require(Declaration.Kind.CLASS, above);
      classes.add(ancestor);
      above = ancestor.superclass();
    }
    return new ClassHierarchy(classes);
  }

  /**
   * The classes within the bound of a {@code Class} type, in the order of their numbers.
   *
   * @param listing has that type's {@link Attributes#TOP_CLASSES}
   */
  public static List<Declaration> within(
      Declaration classType, Description schema, Description listing) {
    Declaration line = listing.find(classType.name());
    String text = line == null ? null : line.attributes().get(Attributes.TOP_CLASSES);
    Set<String> tops = text == null ? Set.of() : Set.of(text.split(",", -1));
    List<Declaration> classes = new ArrayList<>(schema.numbered(Declaration.Kind.CLASS));
    classes.removeIf(
        type ->
            of(schema, type).classes.stream()
                .noneMatch(each -> tops.contains(String.valueOf(each.number()))));
    return classes;
  }

  /** The condition that a property has in this class's actors. */
  public Audience audienceOf(Member property) {
    return Audience.of(property).within(audience());
  }

  /** The class's own or an ancestor's fixed NetId, or 0. */
  int netId() {
    return classes.stream().mapToInt(Declaration::netId).max().orElse(0);
  }

  /** By the class's own condition, or else its nearest ancestor's. */
  public Audience audience() {
    for (Declaration each : classes) {
      if (each.attributes().get(Attributes.CONDITION) != null) {
        return Audience.of(each);
      }
    }
    return Audience.ALWAYS;
  }
}
