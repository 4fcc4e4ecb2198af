package dev.statecast.processor.code;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** A piece of one line of Java. Its classes stay names until the file decides how to spell them. */
public record Code(String format, List<?> arguments) {
  /**
   * In the format, {@code $T} takes a {@code TypeName} or a {@code Class}, {@code $S} a string to
   * put in quotes, and {@code $L} other code or anything that prints as code.
   */
  public static Code of(String format, Object... arguments) {
    return new Code(format, Arrays.asList(arguments));
  }

  /** The items, each as {@code $L} takes it, with a separator between them. */
  public static Code join(List<?> items, String separator) {
    return new Code(
        items.isEmpty() ? "" : "$L" + (separator + "$L").repeat(items.size() - 1), items);
  }

  void print(StringBuilder out, Function<ClassName, String> spelling, PrivateClasses hidden) {
    int start = 0;
    for (int i = 0; i < arguments.size(); i++) {
      int at = format.indexOf('$', start);
      if (at < 0) {
        throw new IllegalArgumentException("too many arguments for " + format);
      }
      out.append(format, start, at);
      start = at + 2;
      Object argument = arguments.get(i);
      if (format.charAt(at + 1) == 'T') {
        TypeName type =
            argument instanceof Class<?> known ? TypeName.get(known) : (TypeName) argument;
        if (hidden.areIn(type) && format.startsWith(".class", start)) {
          PrivateClasses.find(type).print(out, spelling, hidden);
          start += ".class".length();
        } else {
          print(hidden.areIn(type) ? ClassName.OBJECT : type, out, spelling);
        }
      } else if (format.charAt(at + 1) == 'S') {
        String text = (String) argument;
        out.append('"');
        out.append(text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n"));
        out.append('"');
      } else if (argument instanceof Code code) {
        code.print(out, spelling, hidden);
      } else {
        out.append(argument);
      }
    }
    if (format.indexOf('$', start) >= 0) {
      throw new IllegalArgumentException("too few arguments for " + format);
    }
    out.append(format, start, format.length());
  }

  private static void print(
      TypeName type, StringBuilder out, Function<ClassName, String> spelling) {
    if (type instanceof ClassName name) {
      out.append(spelling.apply(name));
    } else if (type instanceof ArrayTypeName array) {
      print(array.componentType(), out, spelling);
      out.append("[]");
    } else if (type instanceof ParameterizedTypeName generic) {
      ParameterizedTypeName outer = generic.enclosingType();
      print(outer == null ? generic.rawType() : outer, out, spelling);
      out.append(outer == null ? "" : "." + generic.rawType().simpleName());
      List<TypeName> arguments = generic.typeArguments();
      for (int i = 0; i < arguments.size(); i++) {
        print(arguments.get(i), out.append(i == 0 ? "<" : ", "), spelling);
      }
      out.append(arguments.isEmpty() ? "" : ">");
    } else if (type instanceof WildcardTypeName wildcard) {
      boolean isLower = !wildcard.lowerBounds().isEmpty();
      TypeName bound = (isLower ? wildcard.lowerBounds() : wildcard.upperBounds()).get(0);
      out.append('?');
      if (isLower || !bound.equals(ClassName.OBJECT)) {
        print(bound, out.append(isLower ? " super " : " extends "), spelling);
      }
    } else {
      out.append(type);
    }
  }
}
