package dev.statecast.processor.read;

import com.palantir.javapoet.ClassName;
import dev.statecast.processor.model.ClassCode;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.shape.Api;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Names the classes that are generated beside a marked one. Each takes the first free name of
 * {@code ChargeState}, {@code Wand_ChargeState} and that with one underscore after another.
 */
public final class GeneratedNames {
  private static final String STATE = "State";
  private static final String REPLICATOR = "Replicator";
  private static final String STUBS = "Rpc";

  private final Mirrors mirrors;
  private final Map<String, ClassCode.Files> given = new HashMap<>();
  private final Set<ClassName> taken = new HashSet<>();

  public GeneratedNames(Mirrors mirrors) {
    this.mirrors = mirrors;
  }

  /** The names of a class's code, whether that is of this compilation or of another. */
  public ClassCode.Files of(TypeElement type) {
    ClassCode.Files files = given.get(Mirrors.name(type));
    files = files != null ? files : existing(mirrors, type);
    return files != null
        ? files
        : new ClassCode.Files(
            candidate(type, mainSuffix(type), 0),
            candidate(type, REPLICATOR, 0),
            candidate(type, STUBS, 0));
  }

  /**
   * Gives a class its names, unless it has them. Of two namesakes, the first to come is served
   * best.
   *
   * @param own the classes of this output folder, whose earlier code may be overwritten
   */
  public void give(TypeElement type, Set<String> own) {
    if (given.containsKey(Mirrors.name(type))) {
      return;
    }
    boolean isLayer = Mark.of(type) == Mark.REPLICATED;
    given.put(
        Mirrors.name(type),
        new ClassCode.Files(
            take(type, mainSuffix(type), own),
            isLayer ? take(type, REPLICATOR, own) : candidate(type, REPLICATOR, 0),
            hasStubs(type) ? take(type, STUBS, own) : candidate(type, STUBS, 0)));
  }

  /** Whether nothing else has the usual names of a layer that has not been given any. */
  boolean areFree(TypeElement type) {
    return Stream.of(STATE, REPLICATOR)
        .map(suffix -> candidate(type, suffix, 0))
        .allMatch(
            name -> !taken.contains(name) && mayWrite(name, type, Set.of(Mirrors.name(type))));
  }

  /**
   * Whether an earlier compilation has generated a class's code under the names that it has now.
   */
  public boolean areInUse(TypeElement type) {
    return of(type).equals(existing(mirrors, type));
  }

  /** Whether a class of the game has the name of a class's code, and that has no other yet. */
  public static boolean isDisplaced(Mirrors mirrors, TypeElement type) {
    boolean isTaken =
        Stream.of(mainSuffix(type), REPLICATOR, STUBS)
            .filter(suffix -> !suffix.equals(STUBS) || hasStubs(type))
            .map(suffix -> mirrors.findNear(type, candidate(type, suffix, 0)))
            .anyMatch(existing -> existing != null && !isGenerated(existing));
    if (!isTaken) {
      return false;
    }
    GeneratedNames names = new GeneratedNames(mirrors);
    names.give(type, Set.of(Mirrors.name(type)));
    return !names.areInUse(type);
  }

  /** The names under which an earlier compilation generated a class's code, or null. */
  static ClassCode.@Nullable Files existing(Mirrors mirrors, TypeElement type) {
    boolean isLayer = Mark.of(type) == Mark.REPLICATED;
    TypeElement found = find(mirrors, type, isLayer ? REPLICATOR : mainSuffix(type));
    TypeElement main = found != null && isLayer ? argument(found.getSuperclass(), 1) : found;
    if (found == null || main == null || !GeneratedClasses.hasDescription(main)) {
      return null;
    }
    TypeElement stubs = GeneratedClasses.listsRpcs(main) ? find(mirrors, type, STUBS) : null;
    return new ClassCode.Files(
        ClassName.get(main),
        isLayer ? ClassName.get(found) : candidate(type, REPLICATOR, 0),
        stubs == null ? candidate(type, STUBS, 0) : ClassName.get(stubs));
  }

  private static @Nullable TypeElement find(Mirrors mirrors, TypeElement type, String suffix) {
    for (int i = 0; ; i++) {
      TypeElement generated = mirrors.findNear(type, candidate(type, suffix, i));
      if (generated == null && i > 0) {
        return null;
      } else if (generated != null && Mirrors.name(type).equals(ownerOf(mirrors, generated))) {
        return generated;
      }
    }
  }

  private ClassName take(TypeElement type, String suffix, Set<String> own) {
    for (int i = 0; ; i++) {
      ClassName name = candidate(type, suffix, i);
      if (!taken.contains(name) && mayWrite(name, type, own)) {
        taken.add(name);
        return name;
      }
    }
  }

  /** False for a class of the game, and for code of another module that shares the package. */
  private boolean mayWrite(ClassName name, TypeElement near, Set<String> own) {
    TypeElement existing = mirrors.findNear(near, name);
    if (existing == null) {
      return true;
    } else if (GeneratedClasses.derivesFrom(existing, Api.STATE)) {
      String peer = name.simpleName().replaceFirst(STATE + "(_*)$", REPLICATOR + "$1");
      TypeElement replicator = mirrors.findNear(near, name.peerClass(peer));
      return replicator == null || isLeftTo(own, replicator);
    }
    return isGenerated(existing) && isLeftTo(own, existing);
  }

  private boolean isLeftTo(Set<String> own, TypeElement generated) {
    String owner = ownerOf(mirrors, generated);
    return owner == null || own.contains(owner);
  }

  private static boolean isGenerated(TypeElement type) {
    return GeneratedClasses.derivesFrom(type, Api.REPLICATOR)
        || GeneratedClasses.hasDescription(type);
  }

  /** The marked class for which this one was generated; null if there is none, or it is gone. */
  private static @Nullable String ownerOf(Mirrors mirrors, TypeElement generated) {
    if (!isGenerated(generated)) {
      return null;
    }
    for (VariableElement field : ElementFilter.fieldsIn(generated.getEnclosedElements())) {
      if (field.getSimpleName().contentEquals(Summary.SOURCE)
          && field.getConstantValue() instanceof String name) {
        return Mark.of(mirrors.find(name)) == null ? null : name;
      }
    }
    List<@Nullable TypeElement> mentioned = new ArrayList<>();
    mentioned.add(argument(generated.getSuperclass(), 0));
    generated.getInterfaces().forEach(each -> mentioned.add(argument(each, 0)));
    ElementFilter.fieldsIn(generated.getEnclosedElements()).stream()
        .filter(field -> field.getSimpleName().contentEquals("TYPE"))
        .forEach(field -> mentioned.add(argument(field.asType(), 0)));
    // A stub takes a world and then the actor.
    ElementFilter.methodsIn(generated.getEnclosedElements()).stream()
        .filter(method -> method.getParameters().size() > 1)
        .filter(method -> isClass(method.getParameters().get(0).asType(), Api.WORLD))
        .forEach(method -> mentioned.add(classOf(method.getParameters().get(1).asType())));
    return mentioned.stream()
        .flatMap(Stream::ofNullable)
        .filter(each -> Mark.of(each) != null)
        .map(Mirrors::name)
        .findFirst()
        .orElse(null);
  }

  private static boolean isClass(TypeMirror type, ClassName name) {
    return type.getKind() == TypeKind.DECLARED
        && Mirrors.name((DeclaredType) type).equals(name.canonicalName());
  }

  private static @Nullable TypeElement argument(TypeMirror generic, int index) {
    return generic instanceof DeclaredType declared && declared.getTypeArguments().size() > index
        ? classOf(declared.getTypeArguments().get(index))
        : null;
  }

  private static @Nullable TypeElement classOf(TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED ? Mirrors.element(type) : null;
  }

  private static boolean hasStubs(TypeElement type) {
    return type.getEnclosedElements().stream()
        .anyMatch(
            member -> member.getKind() == ElementKind.METHOD && Mark.isNumberedMethod(member));
  }

  private static String mainSuffix(TypeElement type) {
    return Mark.EVENT.isOn(type) ? "EventType" : Mark.STRUCT.isOn(type) ? "Struct" : STATE;
  }

  private static ClassName candidate(TypeElement type, String suffix, int attempt) {
    ClassName source = ClassName.get(type);
    ClassName outer = source.enclosingClassName();
    String name = GeneratedClasses.stem(type) + suffix;
    if (attempt > 0 && outer != null) {
      name = String.join("_", outer.simpleNames()) + "_" + name + "_".repeat(attempt - 1);
    } else {
      name += "_".repeat(attempt);
    }
    return ClassName.get(source.packageName(), name);
  }
}
