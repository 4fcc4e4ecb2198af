package dev.statecast.processor.read;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Member;
import dev.statecast.processor.check.Findings;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.check.Spelling;
import dev.statecast.processor.model.Access;
import dev.statecast.processor.model.Call;
import dev.statecast.processor.model.Property;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.shape.ValueShape;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads and checks the properties of one marked class. */
final class PropertyReader {
  static final String INHERITED_FIELDS = "inheritedFields";

  private static final String ALWAYS = "ALWAYS";
  private static final double MIN_PRECISION = 1e-9f;
  private static final double MAX_PRECISION = 1e9;
  private static final int FLOAT_DIGITS = 5;

  private final Mirrors mirrors;
  private final Usage usage;
  private final ShapeReader shapes;
  private final Findings findings;
  private final TypeElement owner;
  private final List<TypeElement> lineage;
  private final Methods methods;
  private final Map<String, Property> properties = new TreeMap<>();

  PropertyReader(
      Mirrors mirrors, Usage usage, ShapeReader shapes, Findings findings, TypeElement owner) {
    this.mirrors = mirrors;
    this.usage = usage;
    this.shapes = shapes;
    this.findings = findings;
    this.owner = owner;
    this.lineage = Mirrors.lineage(owner);
    this.methods = new Methods(mirrors, owner);
  }

  /** The marked fields and getters that the class declares, by name. */
  Map<String, Property> ofLayer() {
    for (Element member : byName(owner)) {
      if (Mark.PROPERTY.isOn(member)) {
        findings.attempt(member, () -> add(marked(member)));
      }
    }
    for (String name : Mark.REPLICATED.strings(owner, INHERITED_FIELDS)) {
      findings.attempt(owner, () -> addUnmarkedField(inheritedField(name)));
    }
    addOuter();
    return properties;
  }

  /** Every field that is neither static nor transient, by name. */
  Map<String, Property> ofStruct() {
    for (TypeElement level : lineage) {
      for (VariableElement field : ElementFilter.fieldsIn(byName(level))) {
        if (!Mirrors.is(field, Modifier.STATIC) && !Mirrors.is(field, Modifier.TRANSIENT)) {
          // An inherited field may come from a jar, where an error would have no place.
          findings.attempt(level.equals(owner) ? field : owner, () -> addUnmarkedField(field));
        }
      }
    }
    addOuter();
    return properties;
  }

  /** The nearest superclass's field of this name, unless it travels already. */
  private VariableElement inheritedField(String name) {
    Map<String, VariableElement> fields = new HashMap<>();
    for (TypeElement above : lineage.subList(1, lineage.size())) {
      for (VariableElement field : ElementFilter.fieldsIn(above.getEnclosedElements())) {
        if (!Mirrors.is(field, Modifier.STATIC)) {
          fields.putIfAbsent(field.getSimpleName().toString(), field);
        }
      }
    }
    VariableElement field = fields.get(name);
    if (field == null) {
      String fix =
          Spelling.nearest(name, fields.keySet())
              .map(nearest -> "Did you mean \"" + nearest + "\"?")
              .orElse("Remove it from inheritedFields.");
      throw new Mistake(Problem.NO_INHERITED_FIELD, owner, name, fix);
    } else if (Mark.PROPERTY.isOn(field)
        || lineage.stream()
            .skip(1)
            .anyMatch(above -> Mark.REPLICATED.strings(above, INHERITED_FIELDS).contains(name))) {
      throw new Mistake(Problem.DUPLICATE_PROPERTY, owner, name);
    }
    return field;
  }

  private void addOuter() {
    ValueShape outer = shapes.outerOf(owner);
    if (outer != null) {
      add(new Property(Member.OUTER, outer, new Access.Outer(), Attributes.NONE, null));
    }
  }

  /** The property that a getter gives: {@code health} for {@code getHealth()}. */
  static String nameOf(ExecutableElement getter) {
    String stem = stemOf(getter);
    return getter.getSimpleName().contentEquals(stem) ? stem : Words.decapitalize(stem);
  }

  private static String stemOf(ExecutableElement getter) {
    return getter.getSimpleName().toString().replaceFirst("^(get|is)(?=[\\p{Lu}\\p{Lo}])", "");
  }

  private static List<Element> byName(TypeElement type) {
    List<Element> members = new ArrayList<>(type.getEnclosedElements());
    members.sort(Comparator.comparing(member -> member.getSimpleName().toString()));
    return members;
  }

  private void addUnmarkedField(VariableElement field) {
    try {
      add(field(field, Attributes.NONE, null));
    } catch (Mistake mistake) {
      Element declarer = lineage.get(Usage.depth(field, lineage));
      throw declarer.equals(owner)
          ? mistake
          : mistake.within(declarer.getSimpleName() + "." + field);
    }
  }

  private void add(Property property) {
    if (properties.putIfAbsent(property.name(), property) != null) {
      throw new Mistake(Problem.DUPLICATE_PROPERTY, owner, property.name());
    }
  }

  private Property marked(Element member) {
    if (Mirrors.is(member, Modifier.STATIC)) {
      findings.add(member, Problem.STATIC_PROPERTY, member);
    }
    String condition = Mark.PROPERTY.constant(member, "condition", ALWAYS);
    Attributes attributes =
        condition.equals(ALWAYS)
            ? Attributes.NONE
            : Attributes.NONE.with(Attributes.CONDITION, condition);
    if (Mark.PROPERTY.value(member, "component", Boolean.class, false)) {
      attributes = attributes.with(Attributes.COMPONENT, "true");
    }
    if (!Mark.PROPERTY.value(member, "save", Boolean.class, true)) {
      attributes = attributes.with(Attributes.SAVE, "false");
    }
    double precision = Mark.PROPERTY.value(member, "precision", Double.class, 0.0);
    if (precision >= MIN_PRECISION && precision <= MAX_PRECISION) {
      attributes = attributes.with(Attributes.PRECISION, shortest(precision));
    } else if (precision != 0) {
      findings.add(member, Problem.PRECISION_RANGE, precision);
    }
    if (member.getKind() == ElementKind.METHOD) {
      return getter((ExecutableElement) member, attributes);
    }
    return field((VariableElement) member, attributes, onChange(member, member.asType()));
  }

  /**
   * The shortest decimal that stands for a number, which {@code Double.toString} gives only from
   * JDK 19 on. A literal such as {@code 0.01f} is taken as it was written.
   */
  private static String shortest(double number) {
    boolean isFloat = (float) number == number;
    for (int digits = 1; ; digits++) {
      BigDecimal decimal = new BigDecimal(number).round(new MathContext(digits));
      if (decimal.doubleValue() == number
          || (isFloat && digits <= FLOAT_DIGITS && decimal.floatValue() == (float) number)) {
        return decimal.stripTrailingZeros().toPlainString();
      }
    }
  }

  private Property field(VariableElement field, Attributes attributes, @Nullable Call onChange) {
    int depth = Usage.depth(field, lineage);
    TypeMirror type =
        depth == 0 ? field.asType() : mirrors.asMemberOf((DeclaredType) owner.asType(), field);
    TypeMirror bounded = Bounds.replaceIn(mirrors, owner, field);
    ValueShape shape = shapes.read(field, bounded == null ? type : bounded);
    boolean isFinal = Mirrors.is(field, Modifier.FINAL);

    boolean visible =
        !Usage.isHidden(field, lineage) && bounded == null && usage.member(field, lineage);
    Access access = new Access.ByField(depth, usage.erasure(field.asType()), visible, isFinal);
    return new Property(
        field.getSimpleName().toString(),
        shape,
        access,
        FormerNames.add(attributes, field),
        onChange);
  }

  private Property getter(ExecutableElement getter, Attributes attributes) {
    TypeMirror type = getter.getReturnType();
    if (!getter.getParameters().isEmpty() || type.getKind() == TypeKind.VOID) {
      throw new Mistake(Problem.NOT_A_GETTER, getter);
    }
    Call onChange = onChange(getter, type);
    TypeMirror bounded = Bounds.replaceIn(mirrors, owner, getter);
    ValueShape shape = shapes.read(getter, bounded == null ? type : bounded);
    String name = nameOf(getter);
    String setterName = "set" + Words.capitalize(stemOf(getter));
    ExecutableElement setter =
        methods
            .taking(setterName, type)
            .or(() -> methods.taking(name, type))
            .orElseThrow(() -> new Mistake(Problem.NO_SETTER, getter, setterName, type));
    Access access = new Access.ByMethods(call(getter, getter), call(setter, getter));
    return new Property(name, shape, access, FormerNames.add(attributes, getter), onChange);
  }

  /** A method that gives or takes a property's value. */
  private Call call(ExecutableElement method, Element property) {
    Call call = usage.call(method, lineage);
    return Bounds.replaceIn(mirrors, owner, property) == null ? call : call.throughHandle();
  }

  private @Nullable Call onChange(Element member, TypeMirror type) {
    String name = Mark.PROPERTY.value(member, "onChange", String.class, "");
    if (name.isEmpty()) {
      return null;
    }
    Optional<ExecutableElement> method =
        methods.taking(name, type).or(() -> methods.takingNothing(name));
    if (method.isPresent()) {
      return call(method.get(), member);
    } else if (methods.names().contains(name)) {
      findings.add(member, Problem.ON_CHANGE_SIGNATURE, name, member, type);
    } else {
      String fix =
          Spelling.nearest(name, methods.names())
              .map(nearest -> "Did you mean \"" + nearest + "\"?")
              .orElse("Add void " + name + "(" + type + " previous).");
      findings.add(member, Problem.NO_ON_CHANGE, owner, name, fix);
    }
    return null;
  }
}
