package dev.statecast.processor.read;

import dev.statecast.internal.schema.Member;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Matches the parameters of a class's constructors to its properties, and ranks them. */
public final class Constructors {
  /** A property, with its type as the class sees it. */
  private record Candidate(String name, TypeMirror type, boolean isFinal) {}

  /**
   * @param finals how many fields it sets that could otherwise only be set by reflection
   */
  private record Choice(List<String> parameters, int unmatched, int finals) {
    String text() {
      return String.join(", ", parameters);
    }
  }

  private static final Comparator<Choice> BEST_FIRST =
      Comparator.comparingInt(Choice::unmatched)
          .thenComparingInt(choice -> -choice.finals())
          .thenComparing(choice -> !choice.parameters().isEmpty())
          .thenComparingInt(choice -> -choice.parameters().size())
          .thenComparing(Choice::text);

  private final Mirrors mirrors;
  private final TypeElement type;
  private final Map<String, Candidate> properties = new LinkedHashMap<>();
  private final List<String> inherited = new ArrayList<>();
  private final List<String> otherFields = new ArrayList<>();

  private Constructors(Mirrors mirrors, TypeElement type) {
    this.mirrors = mirrors;
    this.type = type;
    List<TypeElement> lineage = Mirrors.lineage(type);
    boolean isActor = ActorClasses.isActor(type);
    lineage.forEach(
        level -> inherited.addAll(Mark.REPLICATED.strings(level, PropertyReader.INHERITED_FIELDS)));
    lineage.forEach(level -> level.getEnclosedElements().forEach(each -> note(each, isActor)));
  }

  /**
   * The constructors that the runtime is to try, each as in {@code "int hp, float"}: a parameter's
   * type, and its property if it has one. Empty where the one without parameters is the best.
   */
  public static List<String> of(Mirrors mirrors, ParameterNames names, TypeElement type) {
    List<ExecutableElement> all = ElementFilter.constructorsIn(type.getEnclosedElements());
    if (Mirrors.is(type, Modifier.ABSTRACT)
        || (outerOf(type) == null && all.stream().allMatch(c -> c.getParameters().isEmpty()))) {
      return List.of();
    }
    Constructors matcher = new Constructors(mirrors, type);
    List<Choice> choices =
        all.stream().map(each -> matcher.match(each, names.of(each))).sorted(BEST_FIRST).toList();
    TypeElement outer = outerOf(type);
    if (outer != null) {
      String first = matcher.nameOf(outer.asType()) + " " + Member.OUTER;
      return choices.stream()
          .map(choice -> choice.parameters().isEmpty() ? first : first + ", " + choice.text())
          .toList();
    }
    return choices.get(0).parameters().isEmpty()
        ? List.of()
        : choices.stream().map(Choice::text).toList();
  }

  /** The class of an inner class's outer instance; null for any other class. */
  static @Nullable TypeElement outerOf(TypeElement type) {
    return type.getKind() == ElementKind.CLASS
            && !Mirrors.is(type, Modifier.STATIC)
            && type.getEnclosingElement() instanceof TypeElement outer
        ? outer
        : null;
  }

  private void note(Element member, boolean isActor) {
    boolean isField = member.getKind() == ElementKind.FIELD;
    boolean travels =
        isActor
            ? Mark.PROPERTY.isOn(member)
                || (isField && inherited.contains(member.getSimpleName().toString()))
            : isField && !Mirrors.is(member, Modifier.TRANSIENT);
    String name = member.getSimpleName().toString();
    if (Mirrors.is(member, Modifier.STATIC)) {
      return;
    } else if (travels && member instanceof ExecutableElement getter) {
      Candidate property =
          new Candidate(PropertyReader.nameOf(getter), getter.getReturnType(), false);
      properties.putIfAbsent(property.name(), property);
    } else if (travels) {
      TypeMirror seen = mirrors.asMemberOf((DeclaredType) type.asType(), member);
      properties.putIfAbsent(name, new Candidate(name, seen, Mirrors.is(member, Modifier.FINAL)));
    } else if (isField) {
      otherFields.add(plain(name));
    }
  }

  /** Without the parameters' names, only their types can tell. */
  private Choice match(ExecutableElement constructor, @Nullable List<String> names) {
    List<? extends VariableElement> parameters = constructor.getParameters();
    Function<VariableElement, String> nameOf =
        each -> names == null ? "" : names.get(parameters.indexOf(each));
    Map<VariableElement, Candidate> matched = new LinkedHashMap<>();
    for (VariableElement parameter : parameters) {
      Mirrors.requireResolved(parameter.asType());
      String name = nameOf.apply(parameter);
      properties.values().stream()
          .filter(each -> plain(each.name()).equals(plain(name)) && fits(each, parameter))
          .min(
              Comparator.comparing((Candidate each) -> !each.name().equals(name))
                  .thenComparing(Candidate::name))
          .ifPresent(property -> matched.put(parameter, property));
    }
    List<? extends VariableElement> loose =
        parameters.stream().filter(each -> !matched.containsKey(each)).toList();
    List<Candidate> free =
        properties.values().stream().filter(each -> !matched.containsValue(each)).toList();
    for (VariableElement parameter : loose) {
      List<Candidate> fitting = free.stream().filter(each -> fits(each, parameter)).toList();
      if (fitting.size() == 1
          && loose.stream().filter(other -> fits(fitting.get(0), other)).count() == 1
          && !otherFields.contains(plain(nameOf.apply(parameter)))
          && isKnownByType(fitting.get(0), parameter)) {
        matched.put(parameter, fitting.get(0));
      }
    }
    return new Choice(
        parameters.stream()
            .map(
                each ->
                    nameOf(each.asType())
                        + (matched.get(each) == null ? "" : " " + matched.get(each).name()))
            .toList(),
        parameters.size() - matched.size(),
        (int) matched.values().stream().filter(this::needsConstructor).count());
  }

  /** Whether the type alone shows that a parameter is for a property with another name. */
  private boolean isKnownByType(Candidate property, VariableElement parameter) {
    TypeMirror erased = mirrors.types().erasure(parameter.asType());
    boolean isCommon = erased.getKind().isPrimitive() || erased.toString().startsWith("java.lang.");
    boolean mayBeCopied = mirrors.types().isSubtype(mirrors.types().erasure(type.asType()), erased);
    return property.isFinal() || !(isCommon || mayBeCopied);
  }

  private boolean fits(Candidate property, VariableElement parameter) {
    TypeMirror wanted = parameter.asType();
    // Erased only for a type variable, which has no name outside its constructor or class.
    return mirrors
        .types()
        .isAssignable(
            property.type(),
            wanted.getKind() == TypeKind.TYPEVAR ? mirrors.types().erasure(wanted) : wanted);
  }

  /** Other final fields hold something that can be filled in place. */
  private boolean needsConstructor(Candidate property) {
    TypeMirror held = mirrors.types().erasure(property.type());
    if (!property.isFinal() || held.getKind() != TypeKind.DECLARED) {
      return property.isFinal() && held.getKind().isPrimitive();
    }
    TypeElement element = Mirrors.element(held);
    String name = Mirrors.name(element);
    boolean isJdkValue = name.matches("java\\.(lang|time)\\..*|java\\.util\\.(UUID|Optional)");
    boolean isOpenReference = element.getKind().isInterface() && !name.startsWith("java.");
    return isJdkValue
        || isOpenReference
        || element.getKind() == ElementKind.ENUM
        || element.getKind() == ElementKind.RECORD
        || ActorClasses.isActor(element);
  }

  /** As the end of {@code Class.getTypeName()}, after the package. */
  private String nameOf(TypeMirror declared) {
    TypeMirror erased = mirrors.types().erasure(declared);
    if (erased.getKind() == TypeKind.ARRAY) {
      return nameOf(((ArrayType) erased).getComponentType()) + "[]";
    } else if (erased.getKind().isPrimitive()) {
      return erased.getKind().name().toLowerCase(Locale.ROOT);
    }
    String name = mirrors.elements().getBinaryName(Mirrors.element(erased)).toString();
    return name.substring(name.lastIndexOf('.') + 1);
  }

  /** {@code mHitPoints}, {@code _hitPoints} and {@code hit_points} are one name. */
  private static String plain(String name) {
    return name.replaceFirst("^m(?=\\p{Lu})", "").replace("_", "").toLowerCase(Locale.ROOT);
  }
}
