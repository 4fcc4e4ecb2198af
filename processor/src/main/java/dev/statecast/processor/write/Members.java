package dev.statecast.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.code.PrivateClasses;
import dev.statecast.processor.code.SourceClass;
import dev.statecast.processor.model.Access;
import dev.statecast.processor.model.Call;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Property;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.ShapeScope;
import dev.statecast.processor.shape.ValueShape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Code that uses a marked class's members: by name where it may, and else through a constant. */
final class Members {
  private static final ClassName THROWABLE = ClassName.get(Throwable.class);

  private final SourceClass user;
  private final ClassName source;
  private final PrivateClasses hidden;
  private final PrivateAccess mode;
  private final String self;
  private final Names names;
  private final Map<Object, String> constants = new HashMap<>();
  private final Block fields = new Block();

  /** Whether the code that has been asked for since the last {@link #guard} may throw anything. */
  private boolean throwsChecked;

  /**
   * @param user the class that the code is for
   * @param self the variable that holds the actor or the struct
   * @param names those of all the class's constants
   */
  Members(MarkedClass marked, SourceClass user, PrivateAccess mode, String self, Names names) {
    this.user = user;
    this.source = marked.summary().source();
    this.hidden = marked.privateClasses();
    this.mode = mode;
    this.self = self;
    this.names = names;
  }

  /** The declarations of the constants that have been asked for. */
  Block fields() {
    return fields;
  }

  /** The body of a method, which wraps the checked exceptions that its code may throw. */
  Block guard(Block body) {
    if (!throwsChecked) {
      return body;
    }
    throwsChecked = false;
    return new Block()
        .open("try")
        .add(body)
        .next("catch ($T thrown)", THROWABLE)
        .line("throw $T.unchecked(thrown);", Api.GENERATED_CODE)
        .close();
  }

  /** An expression for a property's value. */
  Code get(Property property) {
    TypeName type = property.shape().type();
    if (property.access() instanceof Access.ByMethods methods) {
      return call(methods.getter(), type, List.of(), List.of());
    } else if (!(property.access() instanceof Access.ByField field)) {
      return Code.of("$L.get($L)", finalField(property), self);
    } else if (field.visible() && canSpell(type)) {
      return Code.of("$L.$L", self, property.name());
    } else {
      String typed = reflectedAs(type);
      Code value = Code.of("$L.get$L($L)", hiddenField(property, field), typed, receiver());
      return typed.isEmpty() ? cast(type, value) : value;
    }
  }

  /** A statement's expression that copies a property out of the variable {@code from}. */
  Code write(Property property, int index, ShapeScope scope) {
    ValueShape shape = property.shape();
    if (property.access() instanceof Access.ByMethods methods) {
      // A setter is given a new value, so that it can tell the old from the new.
      return call(
          methods.setter(),
          TypeName.VOID,
          List.of(shape.type()),
          List.of(shape.load("from", index, scope)));
    }
    if (!(property.access() instanceof Access.ByField field) || field.isFinal()) {
      return Code.of(
          "$L.$L(from, $L, $L, $L, $L)",
          shape.shape(scope),
          shape.updatesInPlace() ? "update" : "replace",
          index,
          get(property),
          self,
          finalField(property));
    }
    Code value =
        shape.reusesCurrent()
            ? Code.of("$L.load(from, $L, $L)", shape.shape(scope), index, get(property))
            : shape.load("from", index, scope);
    return field.visible() && canSpell(shape.type())
        ? Code.of("$L.$L = $L", self, property.name(), value)
        : Code.of(
            "$L.set$L($L, $L)",
            hiddenField(property, field),
            reflectedAs(shape.type()),
            receiver(),
            value);
  }

  /** An expression that calls a method with arguments of the given types. */
  Code call(Call method, TypeName returns, List<TypeName> types, List<Code> arguments) {
    boolean byName =
        method.visible() && canSpell(returns) && types.stream().allMatch(this::canSpell);
    throwsChecked |= method.throwsChecked() || !byName;
    if (byName) {
      return Code.of("$L.$L($L)", self, method.name(), Code.join(arguments, ", "));
    }
    List<Object> all = new ArrayList<>(List.of(receiver()));
    for (int i = 0; i < types.size(); i++) {
      // Method.invoke would spread an array over its own variable arguments.
      all.add(
          types.get(i) instanceof ArrayTypeName && !hidden.areIn(types.get(i))
              ? Code.of("($T) $L", ClassName.OBJECT, arguments.get(i))
              : arguments.get(i));
    }
    String handle =
        constant(
            method, method.name(), "_METHOD", mode.methodType, mode.findMethod(source, method));
    Code call = Code.of("$L.invoke($L)", handle, Code.join(all, ", "));
    return returns.equals(TypeName.VOID) ? call : cast(returns, call);
  }

  /**
   * The object as a handle is given it. For each call of a handle, javac searches all signatures
   * that it has seen so far, so one for each class would make its time quadratic.
   */
  private Code receiver() {
    return mode == PrivateAccess.HANDLE && !hidden.areIn(source)
        ? Code.of("($T) $L", ClassName.OBJECT, self)
        : Code.of("$L", self);
  }

  /** Whether neither the marked class nor this type is held as an {@code Object}. */
  private boolean canSpell(TypeName type) {
    return !hidden.areIn(source) && !hidden.areIn(type);
  }

  /** The end of the name of the methods of {@code Field} that do not box. */
  private String reflectedAs(TypeName type) {
    return mode == PrivateAccess.FIELD && type.isPrimitive()
        ? Words.capitalize(type.toString())
        : "";
  }

  private Code cast(TypeName type, Code value) {
    if (hidden.areIn(type)) {
      return value;
    } else if (!Api.erasure(type).equals(type)) {
      user.suppress("unchecked");
    }
    return Code.of("($T) $L", type, value);
  }

  private String hiddenField(Property property, Access.ByField field) {
    throwsChecked |= mode == PrivateAccess.FIELD;
    String name = property.name();
    return constant(name, name, "_FIELD", mode.fieldType, mode.findField(source, name, field));
  }

  private String finalField(Property property) {
    Code find =
        property.access() instanceof Access.Outer
            ? Code.of("$T.outerOf($T.class)", Api.FINAL_FIELD, source)
            : Code.of("$T.of($T.class, $S)", Api.FINAL_FIELD, source, property.name());
    return constant("final " + property.name(), property.name(), "_FINAL", Api.FINAL_FIELD, find);
  }

  private String constant(Object member, String stem, String suffix, ClassName type, Code find) {
    String name = constants.get(member);
    if (name == null) {
      name = names.claim(Words.constant(stem), suffix);
      constants.put(member, name);
      fields.line("private static final $T $L = $L;", type, name, find);
    }
    return name;
  }
}
