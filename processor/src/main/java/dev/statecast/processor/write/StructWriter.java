package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.code.SourceClass;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Property;
import dev.statecast.processor.model.StructFamily;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.PrimitiveValue;
import dev.statecast.processor.shape.ShapeScope;
import dev.statecast.processor.shape.StructPart;
import dev.statecast.processor.shape.ValueShape;
import dev.statecast.processor.shape.VectorCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a struct class's {@code XStruct}. */
final class StructWriter {
  private final MarkedClass struct;
  private final ClassName name;
  private final TextConstant description;
  private final SourceClass source;
  private final Members members;
  private final List<ValueShape> fieldShapes;
  private final boolean isVector;

  /** The nested class that holds the shapes, or null if the struct's own class does. */
  private final @Nullable ClassName parts;

  private final ShapeConstants constants;
  private final ShapeScope shapes;

  StructWriter(MarkedClass struct, PrivateAccess privateAccess) {
    this.struct = struct;
    this.name = struct.summary().generated();
    this.description = TextConstant.description(struct.summary());
    this.fieldShapes = struct.properties().stream().map(Property::shape).toList();
    this.isVector = VectorCode.fits(fieldShapes);
    Code asVector = isVector ? Code.of(", $T<$T>", Api.VECTOR_DIFF, struct.type()) : Code.of("");
    this.source =
        Snippets.classFor(struct, name, "Copies the fields of $L.")
            .supertype("implements $T<$T>$L", Api.STRUCT, struct.type(), asVector);
    Names names = Names.ofConstants();
    this.members = new Members(struct, source, privateAccess, "value", names);
    this.parts =
        shapesIn(name, new Names()).reachesStruct()
            ? name.nestedClass(Names.ofNestedClasses(struct).claim("Parts"))
            : null;
    this.constants = shapesIn(parts == null ? name : parts, names);
    this.shapes = parts == null ? constants : constants.fromOutside();
  }

  private ShapeConstants shapesIn(ClassName holder, Names names) {
    ShapeConstants all = new ShapeConstants(struct, holder, description.in(name), names);
    struct.properties().forEach(field -> field.shape().shape(all));
    familyMethods(all);
    return all;
  }

  SourceClass write() {
    Block methods =
        new Block()
            .add(Snippets.privateConstructor(name))
            .add(Snippets.constructors(struct))
            .add(runsGameCode())
            .gap()
            .add(diffMethod())
            .gap()
            .add(readMethod())
            .gap()
            .add(writeMethod())
            .gap()
            .add(shapeMethod())
            .gap()
            .add(familyMethods(shapes));
    Block body = source.body().add(Snippets.preamble(struct, name)).add(members.fields());
    if (parts == null) {
      body.add(constants.fields());
    }
    body.line(
        "public static final $T<$T> SHAPE = $T.struct($T.class, new $T());",
        Api.SHAPE,
        struct.type(),
        Api.SHAPES,
        struct.summary().source(),
        name);
    body.gap().add(methods).gap();
    if (parts != null) {
      body.javadoc("Loaded on first use, since structs may contain each other.")
          .open("private static final class $L", parts.simpleName())
          .add(constants.fields())
          .close()
          .gap();
    }
    // Unlike a constant, a method's result is not copied into the caller's class file.
    body.shortMethod(
        Code.of("public static $T description()", String.class),
        Code.of("return $L", description.whole()));
    body.gap().add(TextConstant.summary(struct.summary(), description));
    body.add(TextConstant.subclasses(struct.family().descendants()).fields());
    return source;
  }

  private Block runsGameCode() {
    return !struct.family().subclasses().isEmpty()
            || fieldShapes.stream().anyMatch(ValueShape::runsGameCode)
        ? new Block()
        : new Block()
            .shortMethod(Snippets.override("boolean runsGameCode()"), Code.of("return false"));
  }

  private Block diffMethod() {
    if (!isVector) {
      return new Block();
    }
    Block body =
        VectorCode.diff(
            "return", fieldShapes, index -> members.get(struct.properties().get(index)), ";");
    return new Block()
        .open("$L", Snippets.override("long diff($T value, int[] words)", struct.type()))
        .add(members.guard(body))
        .close();
  }

  private Block readMethod() {
    Block stores = new Block();
    int index = 0;
    for (Property field : struct.properties()) {
      stores.line("$L;", field.shape().store("to", index++, members.get(field), shapes));
    }
    return new Block()
        .open("$L", Snippets.override("void read($T value, $T to)", struct.type(), Api.FIELDS))
        .add(members.guard(stores))
        .close();
  }

  private Block writeMethod() {
    Block loads = new Block();
    for (int index = 0; index < struct.properties().size(); index++) {
      Property field = struct.properties().get(index);
      loads.line("if (from.has($L)) $L;", index, members.write(field, index, shapes));
    }
    TypeName type = struct.type();
    return new Block()
        .open("$L", Snippets.override("$T write($T from, $T value)", type, Api.FIELDS, type))
        .add(members.guard(loads))
        .line("return value;")
        .close();
  }

  private Block familyMethods(ShapeScope scope) {
    StructFamily family = struct.family();
    Block methods = new Block();
    if (!family.subclasses().isEmpty()) {
      methods
          .open("$L", Snippets.override("$T<$T> subclasses()", List.class, Api.STRUCT_CLASS))
          .add(StructPart.writeAll(Code.of("return "), family.subclasses(), scope, Code.of(";")))
          .close()
          .gap();
    }
    StructPart.Reflected own = family.asSubclass();
    if (own != null) {
      Code below =
          family.subclasses().isEmpty()
              ? Code.of("")
              : Code.of(".subclasses(new $T().subclasses())", name);
      methods
          .javadoc("What the class adds to its parent.")
          .open("public static $T asSubclass()", Api.STRUCT_CLASS)
          .line("return $L$L;", own.withoutSubclasses(scope), below)
          .close();
    }
    return methods;
  }

  /** The shapes of the arguments that its own constructor or a subclass's may take. */
  private Block shapeMethod() {
    List<Property> fields = struct.properties();
    if ((struct.constructors().isEmpty() && struct.family().subclasses().isEmpty())
        || fields.stream().allMatch(field -> field.shape() instanceof PrimitiveValue)) {
      return new Block();
    }
    Block method = new Block().open("$L", Snippets.override("$T<?> shape(int field)", Api.SHAPE));
    method.open("return switch (field)");
    for (int index = 0; index < fields.size(); index++) {
      if (!(fields.get(index).shape() instanceof PrimitiveValue)) {
        method.line("case $L -> $L;", index, fields.get(index).shape().shape(shapes));
      }
    }
    return method.line("default -> null;").close(";").close();
  }
}
