package dev.statecast.processor;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Namesakes;
import dev.statecast.processor.check.Findings;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.model.Access;
import dev.statecast.processor.model.Holders;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Origin;
import dev.statecast.processor.model.Property;
import dev.statecast.processor.model.SchemaName;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.read.Mark;
import dev.statecast.processor.read.Mirrors;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** The checks that need all classes of a schema. */
final class SchemaChecks {
  private final Mirrors mirrors;
  private final Findings findings;

  SchemaChecks(Mirrors mirrors, Findings findings) {
    this.mirrors = mirrors;
    this.findings = findings;
  }

  /** A class of another module has no place in the source, so {@code anchor} takes its blame. */
  void classes(List<Summary> all, Set<String> own, SchemaName schema, Element anchor) {
    Set<String> valueTypes = new HashSet<>();
    for (Summary summary : all) {
      summary.description().declarations().stream()
          .filter(declaration -> !declaration.kind().isNumbered())
          .forEach(declaration -> valueTypes.add(declaration.name()));
    }
    List<Summary> ownLast = new ArrayList<>(all);
    ownLast.removeIf(Summary::isStruct);
    ownLast.sort(Comparator.comparing(layer -> own.contains(layer.source().canonicalName())));
    Map<String, Summary> byName = new HashMap<>();
    Map<String, Summary> byGivenName = new HashMap<>();
    Map<Integer, Summary> byNetId = new HashMap<>();
    for (Summary layer : ownLast) {
      String source = layer.source().canonicalName();
      Element blamed = own.contains(source) ? mirrors.find(source) : anchor;
      for (Declaration declaration : layer.description().declarations()) {
        String name = declaration.name();
        Summary namesake = declaration.kind().isNumbered() ? byName.putIfAbsent(name, layer) : null;
        // A name that one module gives twice is a slip, such as a copied mark.
        if (namesake == null
            && name.equals(layer.declaration().name())
            && layer.origin().marking() == Origin.Marking.NAMED
            && own.contains(source)) {
          name = Namesakes.simpleName(name);
          namesake = byGivenName.putIfAbsent(name, layer);
        }
        if (namesake != null || (declaration.kind().isNumbered() && valueTypes.contains(name))) {
          findings.add(
              blamed,
              Problem.DUPLICATE_NAME,
              source,
              namesake == null ? "a value type" : namesake.source(),
              name,
              (layer.isEvent() ? Mark.EVENT : Mark.REPLICATED).simpleName());
          break;
        }
      }
      int netId = layer.declaration().netId();
      Summary rival = netId == 0 ? null : byNetId.putIfAbsent(netId, layer);
      if (rival != null) {
        findings.add(blamed, Problem.DUPLICATE_NET_ID, source, rival.source(), netId);
      }
      if (!layer.hasCode()) {
        continue;
      }
      if (layer.source().packageName().isEmpty() && !schema.packageName().isEmpty()) {
        findings.add(blamed, Problem.DEFAULT_PACKAGE, source, schema.packageName());
      }
      if (!own.contains(source) && !mirrors.isExportedTo(anchor, source)) {
        findings.add(anchor, Problem.INACCESSIBLE_TYPE, schema.packageName(), source);
      }
    }
  }

  /** Reports each reference to an unmarked type that no class of the schema is. */
  void openReferences(Collection<MarkedClass> models, List<Summary> all) {
    if (models.stream().allMatch(model -> model.openReferences().isEmpty())) {
      return;
    }
    Set<String> actorTypes = new HashSet<>();
    for (Summary summary : all) {
      TypeElement type = mirrors.find(summary.source().canonicalName());
      if (type != null && summary.isLayer()) {
        actorTypes.addAll(mirrors.supertypes(type.asType()).keySet());
      }
    }
    for (MarkedClass model : models) {
      for (MarkedClass.OpenReference reference : model.openReferences()) {
        if (!actorTypes.contains(reference.type())) {
          TypeElement owner = Objects.requireNonNull(mirrors.find(reference.owner()));
          findings.attempt(
              member(model, owner, reference.member()),
              () -> {
                throw new Mistake(Problem.NO_ACTOR_FITS, reference.type()).and(reference.advice());
              });
        }
      }
    }
  }

  /** Reports each component that can hold no actor, and each precision with nothing to round. */
  void attributes(Collection<MarkedClass> models, List<Summary> all) {
    requireHeld(models, Attributes.COMPONENT, Holders.ofActors(all), Problem.NOT_A_COMPONENT);
    requireHeld(models, Attributes.PRECISION, Holders.ofFloats(all), Problem.NOTHING_TO_ROUND);
  }

  private void requireHeld(
      Collection<MarkedClass> models, String attribute, Holders holders, Problem problem) {
    for (MarkedClass model : models) {
      for (Property property : model.properties()) {
        if (property.attributes().get(attribute) != null
            && !holders.mayHold(property.shape().wire())) {
          String name =
              property.access() instanceof Access.ByMethods methods
                  ? methods.getter().name()
                  : property.name();
          findings.add(member(model, name), problem, name, property.shape().type());
        }
      }
    }
  }

  private Element member(MarkedClass model, String name) {
    String source = model.summary().source().canonicalName();
    return member(model, Objects.requireNonNull(mirrors.find(source)), name);
  }

  /** The class is the model's own, or a struct that it reaches. */
  private static Element member(MarkedClass model, TypeElement type, String name) {
    boolean isStruct =
        model.summary().isStruct()
            || !model.summary().source().canonicalName().equals(Mirrors.name(type));
    for (Element member : type.getEnclosedElements()) {
      if (member.getSimpleName().contentEquals(name)
          && (isStruct
              ? member.getKind().isField()
              : Mark.PROPERTY.isOn(member) || Mark.isNumberedMethod(member))) {
        return member;
      }
    }
    return type;
  }
}
