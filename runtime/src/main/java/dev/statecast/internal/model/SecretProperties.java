package dev.statecast.internal.model;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.construct.Lineage;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Finds the properties that a condition may hide: their own, their class's, or a holder's. */
final class SecretProperties {
  private final Description schema;
  private final Map<Integer, Class<?>> types;
  private final Set<String> hiddenClasses = new HashSet<>();
  private final List<Member> found = new ArrayList<>();

  private SecretProperties(Description schema, Map<Integer, Class<?>> types) {
    this.schema = schema;
    this.types = types;
  }

  /**
   * @param types the Java classes, by their numbers
   */
  static List<Member> in(Description schema, Map<Integer, Class<?>> types) {
    SecretProperties search = new SecretProperties(schema, types);
    for (Declaration layer : schema.numbered(Declaration.Kind.CLASS)) {
      if (hides(layer.attributes())) {
        search.hideActors(search.typeOf(layer));
      }
      layer.members().stream()
          .filter(property -> hides(property.attributes()))
          .forEach(property -> search.hide(layer, property));
    }
    return search.found;
  }

  private static boolean hides(Attributes attributes) {
    String condition = attributes.get(Attributes.CONDITION);
    return condition != null && !condition.equals(Condition.SKIP_OWNER.name());
  }

  private void hide(Declaration layer, Member property) {
    found.add(property);
    if (property.attributes().get(Attributes.COMPONENT) != null) {
      // Behind a getter, or inside a struct, there may be an actor of any class.
      hideActors(
          Lineage.findField(typeOf(layer), property.name())
              .filter(field -> property.namedTypes().isEmpty())
              .map(field -> field.getGenericType())
              .orElse(Object.class));
    }
  }

  /** Those that a value of a declared type may be or hold. */
  private void hideActors(Type declared) {
    if (declared instanceof ParameterizedType generic) {
      hideSubclasses((Class<?>) generic.getRawType());
      Arrays.stream(generic.getActualTypeArguments()).forEach(this::hideActors);
    } else if (declared instanceof WildcardType wildcard) {
      hideActors(wildcard.getUpperBounds()[0]);
    } else if (declared instanceof Class<?> plain && plain.isArray()) {
      hideActors(plain.getComponentType());
    } else if (declared instanceof Class<?> plain && plain.getTypeParameters().length == 0) {
      hideSubclasses(plain);
    } else {
      hideSubclasses(Object.class);
    }
  }

  private void hideSubclasses(Class<?> type) {
    for (Declaration each : schema.numbered(Declaration.Kind.CLASS)) {
      if (type.isAssignableFrom(typeOf(each))) {
        hideWithAncestors(each);
      }
    }
  }

  private void hideWithAncestors(Declaration layer) {
    if (hiddenClasses.add(layer.name())) {
      layer.members().forEach(property -> hide(layer, property));
      String parent = layer.superclass();
      if (parent != null) {
        hideWithAncestors(schema.require(Declaration.Kind.CLASS, parent));
      }
    }
  }

  private Class<?> typeOf(Declaration layer) {
    return Objects.requireNonNull(types.get(layer.number()));
  }
}
