package dev.statecast.processor;

import dev.statecast.processor.build.Catalog;
import dev.statecast.processor.build.Index;
import dev.statecast.processor.check.Findings;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.read.ActorClasses;
import dev.statecast.processor.read.Mark;
import dev.statecast.processor.read.Mirrors;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Finds a round's marked classes and their subclasses, and the marks that are out of place. */
final class Discovery {
  private final Mirrors mirrors;
  private final Catalog catalog;
  private final Index index;

  /** Classes below one that another processor may yet generate. */
  private final Set<String> undecided = new TreeSet<>();

  Discovery(Mirrors mirrors, Catalog catalog, Index index) {
    this.mirrors = mirrors;
    this.catalog = catalog;
    this.index = index;
  }

  /** {@code isLate} says that the schema has been written. */
  void run(
      Set<? extends TypeElement> marks, RoundEnvironment round, boolean isLate, Findings findings) {
    for (TypeElement annotation : marks) {
      Mark mark = Mark.named(Mirrors.name(annotation));
      for (Element element : round.getElementsAnnotatedWith(annotation)) {
        // The compiler also lists what inherits the mark.
        if (mark.isOn(element)) {
          take(mark, element, isLate, findings);
        }
      }
    }
    List<String> earlier = List.copyOf(undecided);
    undecided.clear();
    earlier.stream()
        .map(mirrors::find)
        .filter(Objects::nonNull)
        .forEach(type -> takeIfSubclass(type, isLate, findings));
    search(round.getRootElements(), isLate, findings);
  }

  /** Whether a class among these, or nested in one, is below a marked class. */
  static boolean hasSubclass(Iterable<? extends Element> elements) {
    return ElementFilter.typesIn(elements).stream()
        .anyMatch(
            type ->
                ActorClasses.has(type)
                    || ActorClasses.inherits(type, Mark.STRUCT)
                    || hasSubclass(type.getEnclosedElements()));
  }

  private void take(Mark mark, Element element, boolean isLate, Findings findings) {
    switch (mark) {
      case REFERENCE, FORMERLY -> {}
      case PROPERTY -> checkOwner(element, findings);
      case RPC -> checkMethodOwner(element, Problem.RPC_OUTSIDE_CLASS, findings);
      case PREDICTED -> checkMethodOwner(element, Problem.PREDICTED_OUTSIDE_CLASS, findings);
      case AS_PARENT -> checkParent((TypeElement) element, findings);
      default -> {
        if (isLate) {
          findings.add(element, Problem.LATE_CLASS, element);
        } else if (mark == Mark.SCHEMA) {
          index.addHolder(element);
        } else if (element instanceof TypeElement type) {
          add(type);
        }
      }
    }
  }

  private void add(TypeElement type) {
    catalog.await(Mirrors.name(type));
    index.addClass(Mirrors.name(type));
  }

  // Compilers differ in which heirs of an annotation they list.
  private void search(Iterable<? extends Element> elements, boolean isLate, Findings findings) {
    for (TypeElement type : ElementFilter.typesIn(elements)) {
      takeIfSubclass(type, isLate, findings);
      search(type.getEnclosedElements(), isLate, findings);
    }
  }

  private void takeIfSubclass(TypeElement type, boolean isLate, Findings findings) {
    if (ActorClasses.inherits(type, Mark.STRUCT)) {
      index.addStructSubclass(Mirrors.name(type));
    }
    if (!ActorClasses.has(type)) {
      if (!ActorClasses.hasKnownAncestors(type)) {
        undecided.add(Mirrors.name(type));
      }
    } else if (Mark.REPLICATED.isOn(type)) {
      return;
    } else if (!isLate) {
      add(type);
    } else if (!ActorClasses.isBare(type)) {
      findings.add(type, Problem.LATE_CLASS, type);
    }
  }

  private static void checkParent(TypeElement type, Findings findings) {
    boolean hasParent =
        ActorClasses.inherits(type, Mark.REPLICATED)
            || ActorClasses.inherits(type, Mark.STRUCT)
            || !ActorClasses.hasKnownAncestors(type);
    if (!hasParent || Mark.REPLICATED.isOn(type) || Mark.STRUCT.isOn(type)) {
      findings.add(type, Problem.NO_PARENT, type);
    }
  }

  private static boolean mayDeclare(Element owner) {
    return owner instanceof TypeElement type
        && (ActorClasses.has(type) || !ActorClasses.hasKnownAncestors(type));
  }

  private static void checkMethodOwner(Element method, Problem problem, Findings findings) {
    Element owner = Objects.requireNonNull(method.getEnclosingElement());
    if (!mayDeclare(owner)) {
      findings.add(method, problem, method, owner);
    }
  }

  private static void checkOwner(Element property, Findings findings) {
    Element owner = Objects.requireNonNull(property.getEnclosingElement());
    // A record's annotation is on the field and on the accessor, and one error is enough.
    boolean repeat =
        owner.getKind() == ElementKind.RECORD
            && property.getKind() != ElementKind.FIELD
            && ElementFilter.fieldsIn(owner.getEnclosedElements()).stream()
                .anyMatch(
                    field ->
                        field.getSimpleName().equals(property.getSimpleName())
                            && Mark.PROPERTY.isOn(field));
    if (!mayDeclare(owner) && !repeat) {
      findings.add(property, Problem.PROPERTY_OUTSIDE_CLASS, property, owner);
    }
  }
}
