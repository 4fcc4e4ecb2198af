package dev.statecast.internal.model;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.ConstructorText;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.shape.BareLayer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * What only a generated schema can say, as the lines of a description: the classes that have no
 * generated code, the names that classes and calls have beside their namesakes, and the classes
 * within the bound of each {@code Class}.
 */
public final class Listing {
  final Description lines;

  public Listing(String... text) {
    lines = Description.join(text);
  }

  /** The classes without generated code. None is initialized, since that may need a whole game. */
  public List<LayerSource> bareLayers(Class<?> schema) {
    List<LayerSource> layers = new ArrayList<>();
    for (Declaration line : lines.numbered(Declaration.Kind.CLASS)) {
      String source = line.source();
      if (source != null) {
        Class<?> type = load(source, schema);
        List<String> constructors =
            ConstructorText.parse(line.attributes().get(Attributes.CONSTRUCTORS));
        layers.add(
            new LayerSource(
                line.number(),
                type,
                new BareLayer(type, constructors, /* hasOuter= */ !line.members().isEmpty()),
                null));
      }
    }
    return layers;
  }

  /** The declaration of a class without generated code. */
  Declaration ofBareLayer(int number) {
    Declaration line = Objects.requireNonNull(lines.find(Declaration.Kind.CLASS, number));
    return line.with(
        line.attributes().without(Attributes.SOURCE).without(Attributes.CONSTRUCTORS),
        line.members());
  }

  /** A generated class's declaration, as it is in this schema. */
  Declaration of(Declaration generated, int number) {
    Declaration line = lines.find(generated.kind(), number);
    return line == null
        ? generated.withNumber(number)
        : line.with(line.attributes(), generated.members());
  }

  private static Class<?> load(String name, Class<?> schema) {
    try {
      return Class.forName(name, false, schema.getClassLoader());
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      throw (NoClassDefFoundError)
          new NoClassDefFoundError(
                  name
                      + " is in "
                      + schema.getSimpleName()
                      + " and cannot be loaded. Rebuild the project; or, if this program is meant"
                      + " to lack it, mark it @ReplicatedAsParent")
              .initCause(e);
    }
  }
}
