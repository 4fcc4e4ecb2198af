package dev.statecast.processor.code;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import java.util.ArrayList;
import java.util.List;

/**
 * A piece of one line of Java. Its classes stay names until the file decides how to spell them.
 *
 * @param parts each a {@code String} or a {@code ClassName}
 */
public record Code(List<Object> parts) {
  /**
   * Fills a format. {@code $T} takes a {@code TypeName} or a {@code Class}, {@code $S} a string to
   * put in quotes, and {@code $L} other code or anything that prints as code.
   */
  public static Code of(String format, Object... arguments) {
    List<Object> parts = new ArrayList<>();
    int start = 0;
    for (Object argument : arguments) {
      int at = format.indexOf('$', start);
      if (at < 0) {
        throw new IllegalArgumentException("too many arguments for " + format);
      }
      parts.add(format.substring(start, at));
      switch (format.charAt(at + 1)) {
        case 'T' ->
            addType(
                argument instanceof Class<?> type ? TypeName.get(type) : (TypeName) argument,
                parts);
        case 'S' -> parts.add(quote((String) argument));
        case 'L' -> addLiteral(argument, parts);
        default -> throw new IllegalArgumentException("an unknown placeholder in " + format);
      }
      start = at + 2;
    }
    if (format.indexOf('$', start) >= 0) {
      throw new IllegalArgumentException("too few arguments for " + format);
    }
    parts.add(format.substring(start));
    return new Code(parts);
  }

  /** The items, each as {@code $L} takes it, with a separator between them. */
  public static Code join(List<?> items, String separator) {
    List<Object> parts = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      parts.add(i == 0 ? "" : separator);
      addLiteral(items.get(i), parts);
    }
    return new Code(parts);
  }

  private static void addLiteral(Object literal, List<Object> parts) {
    if (literal instanceof Code code) {
      parts.addAll(code.parts);
    } else {
      parts.add(literal.toString());
    }
  }

  private static void addType(TypeName type, List<Object> parts) {
    if (type instanceof ClassName) {
      parts.add(type);
    } else if (type instanceof ArrayTypeName array) {
      addType(array.componentType(), parts);
      parts.add("[]");
    } else if (type instanceof ParameterizedTypeName generic) {
      addGeneric(generic, parts);
    } else if (type instanceof WildcardTypeName wildcard) {
      boolean isLower = !wildcard.lowerBounds().isEmpty();
      TypeName bound = (isLower ? wildcard.lowerBounds() : wildcard.upperBounds()).get(0);
      parts.add("?");
      if (isLower || !bound.equals(ClassName.OBJECT)) {
        parts.add(isLower ? " super " : " extends ");
        addType(bound, parts);
      }
    } else {
      parts.add(type.toString());
    }
  }

  private static void addGeneric(ParameterizedTypeName generic, List<Object> parts) {
    ParameterizedTypeName outer = generic.enclosingType();
    if (outer == null) {
      parts.add(generic.rawType());
    } else {
      addGeneric(outer, parts);
      parts.add("." + generic.rawType().simpleName());
    }
    List<TypeName> arguments = generic.typeArguments();
    for (int i = 0; i < arguments.size(); i++) {
      parts.add(i == 0 ? "<" : ", ");
      addType(arguments.get(i), parts);
    }
    parts.add(arguments.isEmpty() ? "" : ">");
  }

  private static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }
}
