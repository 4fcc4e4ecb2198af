package dev.statecast.processor.read;

import com.palantir.javapoet.ClassName;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.DescriptionException;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.model.Summary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/** Names the generated classes, and reads those of earlier compilations. */
public final class GeneratedClasses {
  private GeneratedClasses() {}

  static String stem(TypeElement marked) {
    String name = markOf(marked).value(marked, "name", String.class, "");
    return name.isEmpty() ? marked.getSimpleName().toString() : requireIdentifier(name);
  }

  static String requireIdentifier(String name) {
    if (!SourceVersion.isIdentifier(name)
        || name.codePoints().anyMatch(Character::isIdentifierIgnorable)) {
      throw new Mistake(Problem.INVALID_NAME, name);
    }
    return name;
  }

  private static Mark markOf(TypeElement marked) {
    return Objects.requireNonNullElse(Mark.of(marked), Mark.REPLICATED);
  }

  /** A layer's {@code XState}, a struct's {@code XStruct} or an event's {@code XEventType}. */
  static ClassName nameFor(TypeElement marked) {
    String suffix =
        switch (markOf(marked)) {
          case STRUCT -> "Struct";
          case EVENT -> "EventType";
          default -> "State";
        };
    return ClassName.get(ClassName.get(marked).packageName(), stem(marked) + suffix);
  }

  /** Whether a class has the supertype by which a generated class of its kind is known. */
  public static boolean derivesFrom(TypeElement type, ClassName base) {
    return Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
        .anyMatch(
            above ->
                above.getKind() == TypeKind.DECLARED
                    && Mirrors.name((DeclaredType) above).equals(base.canonicalName()));
  }

  /** Whether an earlier compilation generated this marked class's code. */
  public static boolean exist(Mirrors mirrors, TypeElement marked) {
    TypeElement generated = mirrors.findNear(marked, nameFor(marked));
    return generated != null && hasDescription(generated);
  }

  /** Whether a class has the constant by which an event's class and a class of stubs are known. */
  public static boolean hasDescription(TypeElement type) {
    return !text(type, Summary.DESCRIPTION).isEmpty();
  }

  /** The summary of a class that was compiled earlier. Its private members play no part. */
  public static Summary summary(Mirrors mirrors, TypeElement marked) {
    ClassName name = nameFor(marked);
    TypeElement generated = require(mirrors, marked, name);
    String text = text(generated, Summary.DESCRIPTION);
    // The stubs of a class that has lost its last RPC may still lie about, so the state decides.
    String ofRpcs =
        text(generated, Summary.RPCS).isEmpty()
            ? ""
            : text(
                require(mirrors, marked, Summary.stubsOf(name, stem(marked))), Summary.DESCRIPTION);
    try {
      Description description = Description.join(text, ofRpcs);
      Declaration own =
          switch (markOf(marked)) {
            case STRUCT -> description.require(Declaration.Kind.STRUCT, Mirrors.name(marked));
            case EVENT -> description.require(Declaration.Kind.EVENT, stem(marked));
            default -> description.require(Declaration.Kind.CLASS, stem(marked));
          };
      return new Summary(ClassName.get(marked), name, own, description, uses(generated));
    } catch (DescriptionException e) {
      throw new Mistake(Problem.STALE_BUILD, "in " + name + ", " + e.getMessage());
    }
  }

  private static TypeElement require(Mirrors mirrors, TypeElement marked, ClassName name) {
    TypeElement generated = mirrors.findNear(marked, name);
    if (generated == null || !hasDescription(generated)) {
      throw new Mistake(Problem.NOT_PROCESSED, marked, name);
    }
    return generated;
  }

  /** The marked classes that a generated class lists. */
  public static List<String> uses(TypeElement generated) {
    return text(generated, Summary.USES).lines().toList();
  }

  /** Joins the constants {@code NAME}, {@code NAME_2} and so on. */
  private static String text(TypeElement generated, String name) {
    Map<String, String> pieces = new HashMap<>();
    for (VariableElement field : ElementFilter.fieldsIn(generated.getEnclosedElements())) {
      String fieldName = field.getSimpleName().toString();
      if (fieldName.startsWith(name) && field.getConstantValue() instanceof String piece) {
        pieces.put(fieldName, piece);
      }
    }
    StringBuilder text = new StringBuilder(pieces.getOrDefault(name, ""));
    for (int i = 2; pieces.containsKey(name + "_" + i); i++) {
      text.append(pieces.get(name + "_" + i));
    }
    return text.toString();
  }
}
