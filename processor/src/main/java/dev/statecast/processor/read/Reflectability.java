package dev.statecast.processor.read;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Whether reflection can read and write all that a class of another module holds. */
final class Reflectability {
  private Reflectability() {}

  /** Why the class cannot be a struct in the module of {@code user}, or null if it can. */
  static @Nullable String obstacle(Mirrors mirrors, TypeElement type, Element user) {
    List<VariableElement> fields = new ArrayList<>();
    for (TypeElement level : Mirrors.lineage(type)) {
      List<VariableElement> declared =
          ElementFilter.fieldsIn(level.getEnclosedElements()).stream()
              .filter(field -> !Mirrors.is(field, Modifier.STATIC))
              .toList();
      fields.addAll(declared);
      ModuleElement module = mirrors.elements().getModuleOf(level);
      String hidden =
          isOfJdk(level)
              ? hiddenInJdk(mirrors, level, /* transientToo= */ true)
              : isOpen(mirrors, level, user) ? null : hidden(level, declared);
      if (hidden != null) {
        String owner =
            module == null || module.isUnnamed()
                ? "the JDK"
                : "the module " + module.getQualifiedName();
        return "Its field "
            + hidden
            + " is not public, and "
            + owner
            + " does not open "
            + mirrors.packageOf(level)
            + ".";
      }
    }
    return !fields.isEmpty()
            && fields.stream().allMatch(field -> Mirrors.is(field, Modifier.TRANSIENT))
        ? "All of its fields are transient, so nothing would travel."
        : null;
  }

  /**
   * The JDK's class above a marked struct whose content could not travel, or null. The transient
   * fields of an abstract one, such as {@code AbstractList}, are only caches and counters.
   */
  static @Nullable TypeElement closedSuperclass(Mirrors mirrors, TypeElement struct) {
    return Mirrors.lineage(struct).stream()
        .filter(Reflectability::isOfJdk)
        .filter(level -> hiddenInJdk(mirrors, level, !Mirrors.is(level, Modifier.ABSTRACT)) != null)
        .findFirst()
        .orElse(null);
  }

  private static boolean isOfJdk(TypeElement type) {
    return Mirrors.name(type).startsWith("java.");
  }

  private static @Nullable String hidden(TypeElement level, List<VariableElement> fields) {
    return fields.stream()
        .filter(field -> !Mirrors.is(field, Modifier.TRANSIENT))
        .filter(field -> !Mirrors.is(field, Modifier.PUBLIC) || !Mirrors.is(level, Modifier.PUBLIC))
        .map(field -> field.getSimpleName().toString())
        .sorted()
        .findFirst()
        .orElse(null);
  }

  /**
   * With {@code --release}, a compiler does not show the JDK's private fields. Its transient ones
   * may count too, as they often hold the whole value.
   */
  private static @Nullable String hiddenInJdk(
      Mirrors mirrors, TypeElement level, boolean transientToo) {
    try {
      String name = mirrors.elements().getBinaryName(level).toString();
      return Stream.of(
              Class.forName(name, false, ClassLoader.getPlatformClassLoader()).getDeclaredFields())
          .filter(
              field ->
                  (field.getModifiers()
                          & (java.lang.reflect.Modifier.STATIC | java.lang.reflect.Modifier.PUBLIC))
                      == 0)
          .filter(
              field ->
                  transientToo || !java.lang.reflect.Modifier.isTransient(field.getModifiers()))
          .map(java.lang.reflect.Field::getName)
          .sorted()
          .findFirst()
          .orElse(null);
    } catch (ClassNotFoundException ofAnotherRelease) {
      return null;
    }
  }

  private static boolean isOpen(Mirrors mirrors, TypeElement type, Element user) {
    ModuleElement module = mirrors.elements().getModuleOf(type);
    ModuleElement ours = mirrors.elements().getModuleOf(user);
    if (module == null
        || module.isUnnamed()
        || module.isOpen()
        || module.equals(ours)
        || mirrors.elements().isAutomaticModule(module)) {
      return true;
    }
    return ElementFilter.opensIn(module.getDirectives()).stream()
        .filter(
            opens -> opens.getPackage().getQualifiedName().contentEquals(mirrors.packageOf(type)))
        .map(ModuleElement.OpensDirective::getTargetModules)
        .anyMatch(
            targets ->
                targets == null
                    || targets.stream()
                        .anyMatch(
                            target ->
                                target.equals(ours)
                                    || target.getQualifiedName().contentEquals("dev.statecast")));
  }
}
