package dev.statecast.generated;

import dev.statecast.annotations.Adapter;
import dev.statecast.internal.shape.AdaptedShape;
import dev.statecast.internal.shape.ArrayShape;
import dev.statecast.internal.shape.AssetShape;
import dev.statecast.internal.shape.BitSetShape;
import dev.statecast.internal.shape.BytesShape;
import dev.statecast.internal.shape.ClassShape;
import dev.statecast.internal.shape.CollectionFactory;
import dev.statecast.internal.shape.ConstantShape;
import dev.statecast.internal.shape.ImmutableShape;
import dev.statecast.internal.shape.JdkShapes;
import dev.statecast.internal.shape.KeyedShape;
import dev.statecast.internal.shape.ListShape;
import dev.statecast.internal.shape.ListedClassShape;
import dev.statecast.internal.shape.OuterShape;
import dev.statecast.internal.shape.PrimitiveArrayShape;
import dev.statecast.internal.shape.RecordShape;
import dev.statecast.internal.shape.ReferenceShape;
import dev.statecast.internal.shape.ReflectedRecord;
import dev.statecast.internal.shape.ReflectedStruct;
import dev.statecast.internal.shape.StructClassShape;
import dev.statecast.internal.shape.SubclassShape;
import dev.statecast.internal.shape.UnionShape;
import dev.statecast.internal.shape.VectorShape;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The shapes from which generated code builds each property's type. */
public final class Shapes {
  public static final Shape<Boolean> BOOLEAN = new ImmutableShape<>(Boolean.class);
  public static final Shape<Byte> BYTE = new ImmutableShape<>(Byte.class);
  public static final Shape<Short> SHORT = new ImmutableShape<>(Short.class);
  public static final Shape<Character> CHARACTER = new ImmutableShape<>(Character.class);
  public static final Shape<Integer> INTEGER = new ImmutableShape<>(Integer.class);
  public static final Shape<Long> LONG = new ImmutableShape<>(Long.class);
  public static final Shape<Float> FLOAT = new ImmutableShape<>(Float.class);
  public static final Shape<Double> DOUBLE = new ImmutableShape<>(Double.class);
  public static final Shape<String> STRING = new ImmutableShape<>(String.class);

  /** {@code bytes} on the wire. Every other array is a {@code list}. */
  public static final Shape<byte[]> BYTES = new BytesShape();

  public static final Shape<boolean[]> BOOLEAN_ARRAY = PrimitiveArrayShape.BOOLEANS;
  public static final Shape<short[]> SHORT_ARRAY = PrimitiveArrayShape.SHORTS;
  public static final Shape<char[]> CHAR_ARRAY = PrimitiveArrayShape.CHARS;
  public static final Shape<int[]> INT_ARRAY = PrimitiveArrayShape.INTS;
  public static final Shape<long[]> LONG_ARRAY = PrimitiveArrayShape.LONGS;
  public static final Shape<float[]> FLOAT_ARRAY = PrimitiveArrayShape.FLOATS;
  public static final Shape<double[]> DOUBLE_ARRAY = PrimitiveArrayShape.DOUBLES;

  /** A struct of {@code high = 1 long} and {@code low = 2 long}. */
  public static final Shape<UUID> UUID = JdkShapes.UUIDS;

  /** A struct of {@code seconds = 1 long} and {@code nanos = 2 int}. */
  public static final Shape<Instant> INSTANT = JdkShapes.INSTANTS;

  /** A struct of {@code seconds = 1 long} and {@code nanos = 2 int}. */
  public static final Shape<Duration> DURATION = JdkShapes.DURATIONS;

  /** A {@code list<long>}, as {@link BitSet#toLongArray} gives it. */
  public static final Shape<BitSet> BIT_SET = new BitSetShape();

  private Shapes() {}

  /** An enum, numbered as the description numbers the enum called {@code name}. */
  @SuppressWarnings({"rawtypes", "unchecked"}) // E is Object for a private enum.
  public static <E> EnumShape<E> enumeration(Class<E> type, String name, String... description) {
    return new ConstantShape(type, name, description);
  }

  /** A {@code Class} that is one of the schema's, and a subtype of the bound. */
  public static <C> Shape<C> classWithin(Class<?> bound) {
    return redeclared(new ClassShape(bound));
  }

  /** A {@code Class} of a struct's family, from its classes by their numbers, from 1 on. */
  public static <C> Shape<C> classAmong(@Nullable StructClass... classes) {
    return redeclared(new ListedClassShape(classes));
  }

  /** An asset, which is added under the listed class and held as the declared one. */
  public static <T> Shape<T> asset(Class<?> listed, Class<?> declared) {
    return new AssetShape<>(listed, declared);
  }

  /** A reference to an actor. */
  public static <T> Shape<T> reference(Class<? super T> type) {
    return new ReferenceShape<>(type);
  }

  /** A record, which is replaced whenever anything in it changes. */
  public static <T> Shape<T> record(
      Class<? super T> type, BiConsumer<T, Fields> reader, Function<Fields, T> builder) {
    return RecordShape.byAccessors(type, new RecordStruct<>(reader, builder));
  }

  /** The same where generated code may not name it or a component's type. */
  public static <T> Shape<T> reflectedRecord(
      Class<?> type, List<String> constructorOrder, Supplier<StructClass> components) {
    return redeclared(
        new RecordShape<>(
            type, new ReflectedRecord<>(constructorOrder, components), /* isImmutable= */ true));
  }

  /** A record that a layer takes apart and puts together, which knows it by this index. */
  public static <T> Shape<T> recordOf(Class<? super T> type, Layer<?> layer, int record) {
    return RecordShape.byAccessors(type, new LayerRecord<>(layer, record));
  }

  /** As {@link #recordOf}, for one that the layer also compares as a vector. */
  public static <T> Shape<T> vectorOf(Class<? super T> type, Layer<?> layer, int record) {
    LayerRecord<T> methods = new LayerRecord<>(layer, record);
    return new VectorShape<>(RecordShape.byAccessors(type, methods), methods);
  }

  /** A mutable class, which is updated in place. Its struct may also be its {@link VectorDiff}. */
  @SuppressWarnings("unchecked") // The processor gives both the same type.
  public static <T> Shape<T> struct(Class<? super T> type, Struct<T> struct) {
    Shape<T> general = new StructClassShape<>(type, () -> struct, struct.runsGameCode());
    return struct instanceof VectorDiff
        ? new VectorShape<>(general, (VectorDiff<T>) struct)
        : general;
  }

  /**
   * A mutable class with no generated file. It is described on first use, so it may hold itself.
   */
  public static <T> Shape<T> reflected(Class<?> type, Supplier<StructClass> description) {
    return redeclared(
        new StructClassShape<>(
            type, () -> (ReflectedStruct) description.get(), /* runsGameCode= */ true));
  }

  /** As {@link #reflected}, for a vector whose fields generated code can read. */
  public static <T> Shape<T> vector(
      Class<?> type, VectorDiff<T> fields, Supplier<StructClass> description) {
    return new VectorShape<>(reflected(type, description), fields);
  }

  /** An unmarked subclass of a struct, which travels as a value of that struct's type does. */
  public static <T> Shape<T> subclass(Class<? super T> type, Shape<?> struct) {
    return new SubclassShape<T>(type, Shapes.<T>redeclared(struct));
  }

  /** The outer instance of a struct's inner class, which travels as a value of that family. */
  public static Shape<Object> outer(StructClass outerClass, Shape<?> family) {
    return new OuterShape((ReflectedStruct) outerClass, family);
  }

  /** A sealed type, from the record or struct shapes of its cases in the order of their numbers. */
  public static <T> Shape<T> union(Shape<?>... cases) {
    List<Shape<? extends T>> all = new ArrayList<>();
    for (Shape<?> each : cases) {
      all.add(Shapes.<T>redeclared(each));
    }
    return new UnionShape<>(all);
  }

  /** An array of objects, of the erased component type. */
  @SuppressWarnings("unchecked") // The processor pairs each shape with its type.
  public static <A> Shape<A> array(Class<?> component, Shape<?> element) {
    return redeclared(
        new ArrayShape<>((Class<Object>) component, Shapes.<Object>redeclared(element)));
  }

  // The collections' signatures say less than they could. Inferring bounded type variables, or a
  // constructor reference such as ArrayList::new, would be a quarter of generated code's compile
  // time.

  /** A list, queue or other collection in which the position counts, of the erased type. */
  public static <C> Shape<C> list(Class<?> declared, Shape<?> element) {
    return redeclared(new ListShape<>(declared, new CollectionFactory<>(declared), element));
  }

  /** A set of the erased type. */
  public static <S> Shape<S> set(Class<?> declared, Shape<?> element) {
    return new KeyedShape<>(declared, new CollectionFactory<S>(declared), element, null);
  }

  /** An {@code EnumSet} of this enum. */
  public static <S> Shape<S> enumSet(Class<?> type, Shape<?> element) {
    return new KeyedShape<>(
        EnumSet.class, new CollectionFactory<S>(EnumSet.class, type), element, null);
  }

  /** A map of the erased type. */
  public static <M> Shape<M> map(Class<?> declared, Shape<?> key, Shape<?> value) {
    return new KeyedShape<>(declared, new CollectionFactory<M>(declared), key, value);
  }

  /** An {@code EnumMap} of this enum. */
  public static <M> Shape<M> enumMap(Class<?> type, Shape<?> key, Shape<?> value) {
    return new KeyedShape<>(
        EnumMap.class, new CollectionFactory<M>(EnumMap.class, type), key, value);
  }

  /** An optional value. */
  public static <O> Shape<O> optional(Shape<?> value) {
    return redeclared(JdkShapes.optional(value));
  }

  /**
   * Another library's type, which travels as the adapter's wire type. That is not itself adapted.
   */
  public static <T> Shape<T> adapted(Adapter<?, ?> adapter, Shape<?> wire) {
    return redeclared(new AdaptedShape<>(adapter, redeclared(wire)));
  }

  @SuppressWarnings("unchecked") // The processor pairs each shape with its type.
  private static <T> Shape<T> redeclared(Shape<?> shape) {
    return (Shape<T>) shape;
  }
}
