package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.HeapSize;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.tests.GameSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a peer sends takes time and memory in proportion to its bytes, or is refused. */
@SuppressWarnings("JdkObsolete") // Old games use these classes.
class DecodingCostTest extends ServerAndClient {
  record Tile(int x, int y) {}

  @ReplicatedEvent
  record TileSelection(Set<Tile> tiles) {}

  @Replicated
  static class CostlyBoard {
    @ReplicatedProperty Map<Tile, Integer> heights;
    @ReplicatedProperty Set<List<Integer>> paths;
    @ReplicatedProperty Set<Set<Tile>> regions;
    @ReplicatedProperty Set<List<String>> labels;
    @ReplicatedProperty Set<Long> packed;
    @ReplicatedProperty Set<UUID> ids;
    @ReplicatedProperty Set<String> names;
    @ReplicatedProperty Hashtable<Integer, Integer> table;
    @ReplicatedProperty CopyOnWriteArraySet<Integer> watchers;
    @ReplicatedProperty CopyOnWriteArrayList<Integer> history;
    @ReplicatedProperty List<Tile> route;
  }

  private static final Comparator<Tile> BY_PLACE =
      Comparator.comparingInt(Tile::x).thenComparingInt(Tile::y);

  private static final Layout LAYOUT =
      Internals.model(GameSchema.get()).require(CostlyBoard.class).layout;

  private final CostlyBoard board = new CostlyBoard();

  @Test
  void anEventOfCollidingKeysClosesItsSender() {
    server.onWarning(closing -> {});
    server.on(TileSelection.class, (from, event) -> from.close("it was delivered"));
    Connection sender = network.connectionTo(client);
    client.sendToServer(new TileSelection(setOf(10_000, DecodingCostTest::collidingTile)));
    network.settle();

    assertThat(sender.closeReason()).contains("cannot build the event");
  }

  @Test
  void soDoKeysThatPileUpInAnAcceptedActor() {
    server.onWarning(closing -> {});
    server.accept(CostlyBoard.class);
    World owner = lateJoiner();
    Connection sender = network.connectionTo(owner);
    board.heights = new TreeMap<>(BY_PLACE);
    owner.spawn(board);
    while (sender.closeReason() == null && board.heights.size() < 1000) {
      board.heights.put(collidingTile(board.heights.size()), 0);
      network.settle();
    }

    assertThat(sender.closeReason()).contains("cannot write CostlyBoard.heights");
    assertThat(board.heights).hasSize(257);
  }

  @Test
  void aTrustedServersCollidingKeysArrive() {
    board.heights = new TreeMap<>(BY_PLACE);
    IntStream.range(0, 1000).forEach(i -> board.heights.put(collidingTile(i), i));

    assertThat(replicate(board).heights).hasSize(1000);
  }

  @Test
  void listsThatCollideAreRefused() {
    board.paths = setOf(1000, i -> List.of(i, -31 * i));
    assertRefused("CostlyBoard.paths.*1000 share a hash code.*limit is 256");
  }

  @Test
  void collisionsInsideKeysMultiply() {
    board.regions = setOf(100, i -> setOf(100, k -> collidingTile(k == 0 ? 100 + i : k)));
    assertRefused("CostlyBoard.regions.*100 share a hash code");
  }

  @Test
  void aHashtablesBucketsCount() {
    board.table = new Hashtable<>(5000);
    IntStream.range(0, 1000).forEach(i -> board.table.put(i * 1535, i));
    assertRefused("CostlyBoard.table.*share a hash code");
  }

  @Test
  void aCopyOnWriteArraySetIsOneBucket() {
    board.watchers = new CopyOnWriteArraySet<>(setOf(1025, i -> i));
    assertRefused("CostlyBoard.watchers.*1025 are past the limit of 1024");
  }

  @Test
  void honestLargeSetsAndKeysThatAHashMapSortsArrive() throws IOException {
    board.heights = new HashMap<>();
    IntStream.range(0, 500 * 500).forEach(i -> board.heights.put(new Tile(i / 500, i % 500), i));
    board.packed = setOf(5000, i -> (long) i << 32 | i);
    board.ids = setOf(5000, i -> new UUID(i, i));
    board.names = setOf(4096, i -> bitsAs(i, "Aa", "BB").toString());
    CostlyBoard copy = throughAMessage();

    assertThat(copy.heights.equals(board.heights)).isTrue();
    assertThat(copy.packed.containsAll(board.packed)).isTrue();
    assertThat(copy.ids.containsAll(board.ids)).isTrue();
    assertThat(copy.names.containsAll(board.names)).isTrue();
  }

  @Test
  void storedKeysThatDifferOnlyInNullAndEmptyDoNotCollide() {
    board.labels = setOf(4096, i -> bitsAs(i, null, ""));
    Field labels = field("labels");
    MapValue stored = (MapValue) captured().object(0, labels);

    assertThat(stored.entries().stream().map(Object::hashCode).distinct().count())
        .isGreaterThan(4000);
  }

  @Test
  void aCopyOnWriteArrayListIsCopiedOnceAndNotForEachElement() {
    board.history = new CopyOnWriteArrayList<>(Collections.nCopies(20_000, 1));
    server.spawn(board);
    server.tick();

    assertThat(Allocations.of(client::tick)).isLessThan(10_000_000);
    assertThat(replica(client, board).history).isEqualTo(board.history);
  }

  @Test
  void smallChangesToAHugeSetDoNotEachCopyIt() {
    board.packed = new LinkedHashSet<>(setOf(50_000, i -> (long) i));
    Context sending = newContext();
    Rows sent = new Rows(LAYOUT, 1);
    Rows received = new Rows(LAYOUT, 1);
    decode(changeSince(sent, sending), received, newContext());
    board.packed.remove(7L);
    byte[] removal = changeSince(sent, sending);
    board.packed.add(7L);
    byte[] addition = changeSince(sent, sending);
    Context context = newContext();
    long allocated =
        Allocations.of(
            () -> {
              for (int i = 0; i < 1000; i++) {
                decode(removal, received, context);
                decode(addition, received, context);
              }
            });

    assertThat(allocated).isLessThan(2_000_000);
    assertThat(received.sameValue(0, field("packed"), sent, 0)).isTrue();
  }

  @Test
  void theStepsOfASmallChangeTellTheSizeOfWhatIsBuiltAgain() {
    board.packed = new LinkedHashSet<>(setOf(5000, i -> (long) i));
    replicate(board);
    Context context = Internals.engine(client).env.context;
    long before = context.steps;
    board.packed.add(-1L);
    network.tick();

    assertThat(context.steps - before).isAtLeast(5000);
  }

  @Test
  void theAllowanceRefusesAValueBeforeItIsAllocated() {
    board.route = Collections.nCopies(200_000, new Tile(0, 0));
    byte[] bytes = changeSince(new Rows(LAYOUT, 1), newContext());
    Context context = newContext();
    context.heap.reset(100_000, "Limits.example");
    List<String> errors = new ArrayList<>();
    Runnable decoding =
        () ->
            errors.add(
                assertThrows(
                        MalformedException.class, () -> decode(bytes, new Rows(LAYOUT, 1), context))
                    .getMessage());
    decoding.run();

    assertThat(Allocations.of(decoding)).isLessThan(100_000);
    assertThat(errors.get(0)).containsMatch("CostlyBoard.route .*100000 bytes \\(Limits.example");
  }

  @Test
  void theEstimateIsNearWhatDecodingAndBuildingAllocate() {
    board.route = IntStream.range(0, 20_000).mapToObj(i -> new Tile(i, i)).toList();
    board.regions = setOf(5000, i -> Set.of(new Tile(i, 0)));
    byte[] bytes = changeSince(new Rows(LAYOUT, 1), newContext());
    Context context = newContext();
    Rows rows = new Rows(LAYOUT, 1);
    CostlyBoard copy = new CostlyBoard();
    long allocated =
        Allocations.of(
            () -> {
              decode(bytes, rows, context);
              for (Field field : LAYOUT.fields) {
                CostlyBoardReplicator.get().write(RowCursor.of(rows, context), field.index, copy);
              }
            });

    assertThat(context.heap.charged()).isEqualTo(HeapSize.of(captured(), 0));
    assertThat((double) allocated / context.heap.charged()).isWithin(0.75).of(1.25);
  }

  private static Tile collidingTile(int i) {
    return new Tile(i, -31 * i);
  }

  private static <T> List<T> bitsAs(int bits, T zero, T one) {
    return IntStream.range(0, 12).mapToObj(bit -> (bits >> bit & 1) == 0 ? zero : one).toList();
  }

  /** A set that never asks for a hash code. */
  private static <T> Set<T> setOf(int size, IntFunction<T> element) {
    Set<T> set = Collections.newSetFromMap(new IdentityHashMap<>());
    IntStream.range(0, size).mapToObj(element).forEach(set::add);
    return set;
  }

  private void assertRefused(String pattern) {
    assertThat(assertThrows(ReplicationException.class, this::throughAMessage))
        .hasMessageThat()
        .containsMatch(pattern);
  }

  private CostlyBoard throughAMessage() throws IOException {
    CostlyBoardState sent = new CostlyBoardState();
    CostlyBoardReplicator.get().fill(board, sent, server);
    CostlyBoardState received = new CostlyBoardState();
    received.mergeFrom(sent.toByteArray());
    CostlyBoard copy = new CostlyBoard();
    CostlyBoardReplicator.get().apply(received, copy, server);
    return copy;
  }

  private Rows captured() {
    Rows rows = new Rows(LAYOUT, 1);
    changeSince(rows, newContext());
    return rows;
  }

  /** Copies the board into the rows, and encodes what that has changed. */
  private byte[] changeSince(Rows rows, Context context) {
    for (Field field : LAYOUT.fields) {
      CostlyBoardReplicator.get().read(board, field.index, RowCursor.of(rows, context));
    }
    WireWriter out = new WireWriter();
    ProtobufRows.write(out, rows, 0, LAYOUT.fields, context.stamp++ - 1);
    return out.toByteArray();
  }

  private static void decode(byte[] bytes, Rows rows, Context context) {
    ProtobufRows.read(new WireReader().wrap(bytes, 0, bytes.length), rows, 0, context);
  }

  private static Field field(String name) {
    return Stream.of(LAYOUT.fields)
        .filter(field -> field.member.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static Context newContext() {
    return new Context(Handles.NONE, Limits.defaults());
  }
}
