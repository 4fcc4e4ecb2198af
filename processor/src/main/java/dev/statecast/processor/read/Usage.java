package dev.statecast.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.code.PrivateClasses;
import dev.statecast.processor.model.Call;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Checks that one generated class may name what it needs, and notes the warnings it would get. */
final class Usage {
  private final Mirrors mirrors;
  private final GeneratedNames names;
  private final TypeElement marked;
  private final String packageName;
  private final SortedSet<String> warnings = new TreeSet<>();
  private final SortedSet<ClassName> topLevel = new TreeSet<>();
  private final Set<ClassName> privateClasses = new HashSet<>();

  Usage(Mirrors mirrors, GeneratedNames names, TypeElement marked) {
    this.names = names;
    this.mirrors = mirrors;
    this.marked = marked;
    this.packageName = mirrors.packageOf(marked);
    ModuleElement module = mirrors.elements().getModuleOf(marked);
    if (module != null && !module.isUnnamed()) {
      warnings.add("exports");
    }
  }

  /** The class that the code is generated for. */
  TypeElement marked() {
    return marked;
  }

  List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** The top-level classes that have been named. */
  List<ClassName> namedClasses() {
    return List.copyOf(topLevel);
  }

  PrivateClasses privateClasses() {
    return new PrivateClasses(Set.copyOf(privateClasses));
  }

  /** The {@code XStruct} of a struct class, which generated code is to name. */
  ClassName generatedFor(TypeElement struct) {
    ClassName name = names.of(struct).main();
    topLevel.add(name);
    return name;
  }

  /** Throws unless generated code can spell out the type. */
  void type(TypeMirror type) {
    check(type, 0, this::named);
  }

  /** As {@link #type}, for a value that generated code can hold as an {@code Object}. */
  void typeOrPrivate(TypeMirror type) {
    check(type, 0, this::namedOrPrivate);
  }

  /** As {@link #named}, but a private class is only noted. */
  void namedOrPrivate(TypeElement type) {
    if (privateLevel(type) == null) {
      named(type);
      return;
    }
    privateClasses.add(ClassName.get(type));
    // It is found through its top-level class.
    TypeElement top = type;
    while (top.getEnclosingElement() instanceof TypeElement outer) {
      top = outer;
    }
    named(top);
  }

  /** The class, or the nearest one around it, that is private; null if none is. */
  static @Nullable Element privateLevel(TypeElement type) {
    for (Element at = type; at instanceof TypeElement; at = at.getEnclosingElement()) {
      if (Mirrors.is(at, Modifier.PRIVATE)) {
        return at;
      }
    }
    return null;
  }

  private void check(TypeMirror type, int depth, Consumer<TypeElement> use) {
    Mirrors.requireResolved(type);
    if (depth > WireType.MAX_DEPTH) {
      throw new Mistake(Problem.TYPE_TOO_DEEP, WireType.MAX_DEPTH);
    }
    switch (type.getKind()) {
      case TYPEVAR -> throw new Mistake(Problem.UNKNOWN_TYPE, type);
      case ARRAY -> check(((ArrayType) type).getComponentType(), depth + 1, use);
      case WILDCARD ->
          Stream.of(((WildcardType) type).getExtendsBound(), ((WildcardType) type).getSuperBound())
              .filter(Objects::nonNull)
              .forEach(bound -> check(bound, depth + 1, use));
      case DECLARED -> {
        TypeElement element = Mirrors.element(type);
        List<? extends TypeMirror> arguments = ((DeclaredType) type).getTypeArguments();
        use.accept(element);
        arguments.forEach(argument -> check(argument, depth + 1, use));
        if (arguments.size() < element.getTypeParameters().size()) {
          warnings.add("rawtypes");
        }
      }
      default -> {}
    }
  }

  /** Throws unless generated code can name the class. */
  void named(TypeElement type) {
    for (Element at = type; at instanceof TypeElement level; at = at.getEnclosingElement()) {
      require(level);
      if (level.getNestingKind() == NestingKind.TOP_LEVEL) {
        topLevel.add(ClassName.get(level));
      }
      // Such a class may share another's source file, and nothing tells a processor whether it
      // does.
      if (level.getNestingKind() == NestingKind.TOP_LEVEL && !Mirrors.is(level, Modifier.PUBLIC)) {
        warnings.add("auxiliaryclass");
      }
    }
  }

  /** As {@link #named}, but returns whether generated code can name the class. */
  boolean tryNamed(TypeElement type) {
    for (Element at = type; at instanceof TypeElement; at = at.getEnclosingElement()) {
      if (!mirrors.isVisible(at, packageName)) {
        return false;
      }
    }
    named(type);
    return mirrors.isExportedTo(marked, Mirrors.name(type));
  }

  void require(Element element) {
    if (!member(element)) {
      throw new Mistake(
          Problem.INACCESSIBLE_TYPE,
          packageName.isEmpty() ? "the default package" : packageName,
          element);
    }
  }

  /** Whether generated code may use the member by name. */
  boolean member(Element member) {
    if (mirrors.elements().isDeprecated(member)) {
      warnings.addAll(List.of("deprecation", "removal"));
    }
    return mirrors.isVisible(member, packageName);
  }

  /** Whether generated code may use, by name, a member that a class declares or inherits. */
  boolean member(Element member, List<TypeElement> lineage) {
    // A package-private member is not inherited through a class of another package.
    return member(member)
        && (Mirrors.is(member, Modifier.PUBLIC)
            || lineage.subList(0, depth(member, lineage)).stream()
                .allMatch(type -> mirrors.packageOf(type).equals(packageName)));
  }

  Call call(ExecutableElement method, List<TypeElement> lineage) {
    List<TypeName> parameters =
        method.getParameters().stream().map(parameter -> erasure(parameter.asType())).toList();
    return new Call(
        method.getSimpleName().toString(),
        depth(method, lineage),
        erasure(method.getReturnType()),
        parameters,
        member(method, lineage),
        Mirrors.is(method, Modifier.PROTECTED),
        mirrors.throwsChecked(method));
  }

  TypeName erasure(TypeMirror type) {
    // A method that takes a property may declare a private supertype of the property's.
    if (type.getKind() == TypeKind.DECLARED && privateLevel(Mirrors.element(type)) != null) {
      namedOrPrivate(Mirrors.element(type));
    }
    return TypeName.get(type.getKind() == TypeKind.VOID ? type : mirrors.types().erasure(type));
  }

  /** Whether a class below the one that declares a field has another of its name. */
  static boolean isHidden(VariableElement field, List<TypeElement> lineage) {
    return lineage.subList(0, depth(field, lineage)).stream()
        .flatMap(below -> ElementFilter.fieldsIn(below.getEnclosedElements()).stream())
        .anyMatch(other -> other.getSimpleName().contentEquals(field.getSimpleName()));
  }

  static int depth(Element member, List<TypeElement> lineage) {
    return Math.max(0, lineage.indexOf((TypeElement) member.getEnclosingElement()));
  }
}
