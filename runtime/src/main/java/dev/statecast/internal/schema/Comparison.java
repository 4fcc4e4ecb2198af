package dev.statecast.internal.schema;

import dev.statecast.internal.schema.Change.Effect;
import dev.statecast.internal.schema.Declaration.Kind;
import dev.statecast.internal.schema.Pairing.Pair;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Compares two whole schemas, for the lock file and for the handshake alike. Classes and members
 * are paired by their numbers, and value types by the members that hold them, whatever their names.
 */
public final class Comparison {
  /** Any two value types may be paired, so a peer's schema could otherwise take quadratic time. */
  private static final int MAX_MEMBERS_COMPARED = 1_000_000;

  /** Attributes that {@link #compareAttributes} leaves to other checks. */
  private static final Set<String> JUDGED_APART =
      Set.of(
          Attributes.EXTENDS,
          Attributes.NET_ID,
          Attributes.CONDITION,
          Attributes.FORMERLY,
          Attributes.PARAMETER,
          Attributes.SOURCE,
          Attributes.REMOVED);

  /** Attributes whose change leaves the meaning of the bytes alone. Any other may not. */
  private static final Set<String> HARMLESS =
      Set.of(
          Attributes.SAVE,
          Attributes.RELIABLE,
          Attributes.ANYONE,
          Attributes.COMPONENT,
          Attributes.PRECISION);

  /** They share one encoding, and each holds all values of those before it. */
  private static final List<WireType.Kind> INTEGERS =
      List.of(WireType.Kind.BYTE, WireType.Kind.SHORT, WireType.Kind.INT, WireType.Kind.LONG);

  private final Description before;
  private final Description after;
  private final Consumer<Change> changes;
  private final Map<String, Declaration> counterparts = new HashMap<>();
  private final Map<Pair<String>, Boolean> pairedTypes = new HashMap<>();
  private final Deque<Pair<Declaration>> waiting = new ArrayDeque<>();

  /** For each layer, the conditions of the classes that have it. */
  private final Map<String, Set<Pair<Audience>>> classAudiences = new HashMap<>();

  private long membersCompared;

  private Comparison(Description before, Description after, Consumer<Change> changes) {
    this.before = before;
    this.after = after;
    this.changes = changes;
  }

  /**
   * Reports each change, and returns the later declaration for each earlier one's name.
   *
   * @throws DescriptionException if either does not hold together
   */
  public static Map<String, Declaration> run(
      Description before, Description after, Consumer<Change> changes) {
    Comparison comparison = new Comparison(before, after, changes);
    for (Kind kind : Kind.values()) {
      if (kind.isNumbered()) {
        comparison.pairDeclarations(kind);
      }
    }
    while (!comparison.waiting.isEmpty()) {
      comparison.compareMembers(comparison.waiting.remove());
    }
    return comparison.counterparts;
  }

  private void pairDeclarations(Kind kind) {
    List<Pair<Declaration>> pairs =
        Pairing.of(
            before.numbered(kind),
            after.numbered(kind),
            (effect, name, what) -> about(name, "").accept(effect, what));
    pairs.forEach(pair -> counterparts.put(pair.before().name(), pair.after()));
    for (Pair<Declaration> pair : pairs) {
      if (kind == Kind.CLASS) {
        compareHierarchies(
            ClassHierarchy.of(before, pair.before()), ClassHierarchy.of(after, pair.after()));
      }
      compareAttributes(pair.before(), pair.after(), about(pair.after().name(), ""));
    }
    waiting.addAll(pairs);
  }

  private void compareHierarchies(ClassHierarchy old, ClassHierarchy now) {
    Declaration was = old.classes().get(0);
    Declaration type = now.classes().get(0);
    boolean sameLayers = sharedAncestors(old, after).equals(sharedAncestors(now, before));
    BiConsumer<Effect, String> report = about(type.name(), "");
    if (!isSameClass(was.superclass(), type.superclass())) {
      String what = changed("superclass", was.superclass(), type.superclass(), "none");
      boolean sameProperties = !hasUnsharedLayer(old, after) && !hasUnsharedLayer(now, before);
      Effect ifStackedAlike = sameProperties ? Effect.SAFE : Effect.BREAKING;
      report.accept(sameLayers ? ifStackedAlike : Effect.INCOMPATIBLE, what);
    }
    if (old.netId() != now.netId()) {
      String what =
          changed("fixed NetId", noneIfZero(old.netId()), noneIfZero(now.netId()), "none");
      report.accept(Effect.INCOMPATIBLE, what);
    }
    Pair<Audience> audiences = new Pair<>(old.audience(), now.audience());
    compareAudiences(audiences, Set.of(new Pair<>(Audience.ALWAYS, Audience.ALWAYS)), report);
    for (Declaration layer : now.classes()) {
      classAudiences.computeIfAbsent(layer.name(), name -> new HashSet<>()).add(audiences);
    }
  }

  /** A layer that one side lacks altogether is skipped; the others must stack alike. */
  private static List<Integer> sharedAncestors(ClassHierarchy hierarchy, Description other) {
    List<Integer> numbers = new ArrayList<>();
    for (Declaration ancestor : hierarchy.classes().subList(1, hierarchy.classes().size())) {
      if (isIn(other, ancestor)) {
        numbers.add(ancestor.number());
      }
    }
    return numbers;
  }

  /** Whether a property is declared between the class and its nearest shared ancestor. */
  private static boolean hasUnsharedLayer(ClassHierarchy hierarchy, Description other) {
    for (Declaration ancestor : hierarchy.classes().subList(1, hierarchy.classes().size())) {
      if (isIn(other, ancestor)) {
        return false;
      } else if (!ancestor.members().stream().allMatch(Member::isRemoved)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isIn(Description description, Declaration type) {
    Declaration there = description.find(Kind.CLASS, type.number());
    return there != null && !there.isRemoved();
  }

  private boolean isSameClass(@Nullable String old, @Nullable String now) {
    if (old == null || now == null) {
      return Objects.equals(old, now);
    }
    return before.require(Kind.CLASS, old).number() == after.require(Kind.CLASS, now).number();
  }

  private void compareMembers(Pair<Declaration> owners) {
    String owner = owners.after().name();
    Pairing.Report ofMembers = (effect, name, what) -> about(owner, name).accept(effect, what);
    for (Pair<Member> pair :
        Pairing.of(owners.before().members(), owners.after().members(), ofMembers)) {
      BiConsumer<Effect, String> report = about(owner, pair.after().name());
      WireType old = pair.before().type();
      WireType now = pair.after().type();
      if (old != null && now != null) {
        Effect effect = compareTypes(old, now);
        if (effect != Effect.SAFE || !old.equals(now)) {
          report.accept(effect, "changed its type from " + old + " to " + now);
        }
      }
      Pair<Audience> audiences = new Pair<>(Audience.of(pair.before()), Audience.of(pair.after()));
      compareAudiences(audiences, classAudiences.getOrDefault(owner, Set.of()), report);
      compareAttributes(pair.before(), pair.after(), report);
    }
  }

  private Effect compareTypes(WireType old, WireType now) {
    int from = INTEGERS.indexOf(old.kind());
    int to = INTEGERS.indexOf(now.kind());
    if ((old.kind() != now.kind() && (from < 0 || to < 0))
        || (old.kind().isNamed() && !pairTypes(old, now))) {
      return Effect.INCOMPATIBLE;
    }
    Effect worst = to < from || (old.boxed() && !now.boxed()) ? Effect.BREAKING : Effect.SAFE;
    for (int i = 0; i < old.arguments().size(); i++) {
      Effect inner = compareTypes(old.arguments().get(i), now.arguments().get(i));
      worst = worst == Effect.SAFE || inner == Effect.INCOMPATIBLE ? inner : worst;
    }
    return worst;
  }

  /** Queues two value types for comparison, unless they have nothing in common. */
  private boolean pairTypes(WireType oldType, WireType newType) {
    return pairedTypes.computeIfAbsent(
        new Pair<>(oldType.name(), newType.name()),
        names -> {
          Declaration old = before.require(oldType);
          Declaration now = after.require(newType);
          membersCompared += 1 + old.members().size() + now.members().size();
          if (membersCompared > MAX_MEMBERS_COMPARED) {
            throw new DescriptionException(
                "more than " + MAX_MEMBERS_COMPARED + " members of value types are to be compared");
          } else if (!old.isAkinTo(now)) {
            return false;
          }
          counterparts.putIfAbsent(old.name(), now);
          return waiting.add(new Pair<>(old, now));
        });
  }

  private void compareAudiences(
      Pair<Audience> own, Set<Pair<Audience>> ofClasses, BiConsumer<Effect, String> report) {
    if (own.before() == own.after()) {
      return;
    }
    boolean reveals = false;
    for (Pair<Audience> ofClass : ofClasses) {
      reveals |=
          own.after().within(ofClass.after()).showsMoreThan(own.before().within(ofClass.before()));
    }
    String what = "changed its condition from " + own.before() + " to " + own.after();
    report.accept(
        reveals ? Effect.BREAKING : Effect.SAFE,
        what + (reveals ? ", which shows more than before" : ""));
  }

  private void compareAttributes(Entity old, Entity now, BiConsumer<Effect, String> report) {
    Set<String> keys = new TreeSet<>(old.attributes().values().keySet());
    keys.addAll(now.attributes().values().keySet());
    keys.removeAll(JUDGED_APART);
    for (String key : keys) {
      String from = old.attributes().get(key);
      String to = now.attributes().get(key);
      if (!(key.equals(Attributes.CLASS) ? isSameClass(from, to) : Objects.equals(from, to))) {
        String what = changed('"' + key + '"', from, to, "the default");
        if (key.equals(Attributes.ANYONE) && to != null) {
          report.accept(Effect.BREAKING, what + ", which lets more peers call it");
        } else if (key.equals(Attributes.TO) && Attributes.STEP.equals(to)) {
          report.accept(Effect.INCOMPATIBLE, "changed from an RPC to a predicted method");
        } else if (key.equals(Attributes.TO) && Attributes.STEP.equals(from)) {
          report.accept(Effect.INCOMPATIBLE, "changed from a predicted method to an RPC");
        } else {
          report.accept(HARMLESS.contains(key) ? Effect.SAFE : Effect.INCOMPATIBLE, what);
        }
      }
    }
  }

  private BiConsumer<Effect, String> about(String declaration, String member) {
    return (effect, what) -> changes.accept(new Change(effect, declaration, member, what));
  }

  private static String changed(
      String aspect, @Nullable Object from, @Nullable Object to, String absent) {
    String old = Objects.toString(from, absent);
    return "changed its " + aspect + " from " + old + " to " + Objects.toString(to, absent);
  }

  private static @Nullable Integer noneIfZero(int netId) {
    return netId == 0 ? null : netId;
  }
}
