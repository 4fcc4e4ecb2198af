package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.load;
import static dev.statecast.tests.saves.Saves.newWorld;
import static dev.statecast.tests.saves.Saves.print;
import static dev.statecast.tests.saves.Saves.save;
import static dev.statecast.tests.saves.Saves.saveAll;
import static dev.statecast.tests.saves.Saves.spawn;

import dev.statecast.LoadResult;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A collection comes back as the same class and in the same order, or the save says why not. */
@SuppressWarnings({"JdkObsolete", "IdentityHashMapUsage"}) // A game may choose any class.
class SavedCollectionsTest {
  private final World world = newWorld();
  private final List<String> said = new ArrayList<>();

  enum Season {
    SPRING,
    FALL
  }

  @Replicated
  static class SavedShelves {
    @ReplicatedProperty List<Collection<String>> collections = new LinkedList<>();
    @ReplicatedProperty List<Map<String, Integer>> maps = new ArrayList<>();
    @ReplicatedProperty Map<Season, Set<Season>> seasons;
    @ReplicatedProperty Map<String, Integer> counts = new ConcurrentHashMap<>();
    @ReplicatedProperty Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    @ReplicatedProperty Set<String> ranks = new TreeSet<>(Comparator.comparing(String::length));
    @ReplicatedProperty Queue<Integer> jobs;
  }

  @Replicated
  static class SavedSack {
    static int made;

    private Deque<SavedItem> items = new ArrayDeque<>();
    private int timesSet;

    SavedSack() {
      made++;
    }

    @ReplicatedProperty
    Deque<SavedItem> getItems() {
      return items;
    }

    void setItems(Deque<SavedItem> value) {
      items = value;
      timesSet++;
      value.forEach(item -> item.name = "moved");
    }
  }

  static class UnmarkedSack extends SavedSack {}

  @BeforeEach
  void listen() {
    world.onError((client, error) -> said.add("error: " + error.getMessage()));
    world.onWarning(said::add);
  }

  @Test
  void aSaveRunsNoConstructorFactoryOrSetter() throws IOException {
    List<SavedSack> freed = new ArrayList<>();
    SavedItem axe = spawn(world, SavedItem.named("axe"));
    SavedSack sack = spawn(world, new UnmarkedSack());
    sack.getItems().add(axe);
    world.factory(SavedSack.class, UnmarkedSack::new, freed::add);
    int made = SavedSack.made;

    saveAll(world);

    assertThat(SavedSack.made).isEqualTo(made);
    assertThat(sack.timesSet).isEqualTo(0);
    assertThat(axe.name).isEqualTo("axe");
    assertThat(freed).isEmpty();
  }

  @Test
  void theSavedClassWinsOverTheInitializers() throws IOException {
    SavedShelves shelves = spawn(world, new SavedShelves());
    shelves.collections = new ArrayList<>();
    shelves.counts = new LinkedHashMap<>();
    shelves.counts.put("z", 1);
    shelves.counts.put("a", 2);
    shelves.names = new LinkedHashSet<>(List.of("bob", "Bob"));
    shelves.ranks = Collections.unmodifiableSet(new LinkedHashSet<>(List.of("zz", "b", "a")));

    SavedShelves copy = copy();

    assertThat(copy.collections.getClass()).isEqualTo(ArrayList.class);
    assertThat(copy.counts.keySet()).containsExactly("z", "a").inOrder();
    assertThat(copy.names).containsExactly("bob", "Bob").inOrder();
    assertThat(copy.ranks).containsExactly("zz", "b", "a").inOrder();
    assertThat(said).isEmpty();
  }

  @Test
  void everyKnownClassAndComparatorComesBackAtAnyDepth() throws IOException {
    SavedShelves shelves = spawn(world, new SavedShelves());
    shelves.ranks = null;
    Collections.addAll(
        shelves.collections,
        new ArrayList<>(),
        new LinkedList<>(),
        new ArrayDeque<>(),
        new Vector<>(),
        new Stack<>(),
        new PriorityQueue<>(Comparator.reverseOrder()),
        new LinkedHashSet<>(),
        new TreeSet<>(),
        new TreeSet<>(String.CASE_INSENSITIVE_ORDER),
        ConcurrentHashMap.newKeySet(),
        new ConcurrentLinkedQueue<>(),
        new ConcurrentLinkedDeque<>(),
        new ConcurrentSkipListSet<>(Comparator.reverseOrder()),
        new CopyOnWriteArrayList<>(),
        new CopyOnWriteArraySet<>());
    shelves.collections.forEach(each -> each.addAll(List.of("b", "C", "a")));
    Collections.addAll(
        shelves.maps,
        new LinkedHashMap<>(),
        new TreeMap<>(Comparator.reverseOrder()),
        new Hashtable<>(),
        new IdentityHashMap<>(),
        new ConcurrentHashMap<>(),
        new ConcurrentSkipListMap<>());
    shelves.maps.forEach(each -> each.put("a", 1));
    shelves.seasons = new EnumMap<>(Map.of(Season.FALL, EnumSet.of(Season.SPRING)));

    SavedShelves copy = copy();

    assertThat(describe(copy.collections)).isEqualTo(describe(shelves.collections));
    assertThat(describe(copy.maps)).isEqualTo(describe(shelves.maps));
    assertThat(((TreeMap<?, ?>) copy.maps.get(1)).comparator())
        .isEqualTo(Collections.reverseOrder());
    assertThat(copy.seasons).isInstanceOf(EnumMap.class);
    assertThat(describe(copy.seasons.values())).isEqualTo(describe(shelves.seasons.values()));
    assertThat(said).isEmpty();
  }

  @Test
  void aCustomComparatorComesFromTheInitializer() throws IOException {
    spawn(world, new SavedShelves()).ranks.addAll(List.of("aaa", "z"));

    Set<String> ranks = copy().ranks;
    ranks.add("mm");

    assertThat(ranks).containsExactly("z", "mm", "aaa").inOrder();
  }

  @Test
  void whatOnlyTheGameCanMakeIsReportedOnceAndLosesNoElement() throws IOException {
    SavedShelves shelves = spawn(world, new SavedShelves());
    shelves.ranks = null;
    shelves.jobs = new LinkedBlockingQueue<>(List.of(3, 1));
    shelves.names = new TreeSet<>(Comparator.comparing(String::hashCode));
    shelves.names.addAll(List.of("bob", "Bob", "c"));

    saveAll(world);
    SavedShelves copy = copy();

    assertThat(said).hasSize(2);
    assertThat(said.get(0))
        .startsWith("SavedShelves.jobs holds a java.util.concurrent.LinkedBlockingQueue, a class");
    assertThat(said.get(1))
        .startsWith("SavedShelves.names holds a java.util.TreeSet with a comparator");
    assertThat(copy.jobs).containsExactly(3, 1).inOrder();
    assertThat(copy.names).containsExactly("c", "Bob", "bob").inOrder();
  }

  @Test
  void aLoadOfJsonReportsWhatItsInitializerSortsAnew() throws IOException {
    SavedShelves shelves = spawn(world, new SavedShelves());
    shelves.ranks = new LinkedHashSet<>(List.of("aaa", "z"));

    assertThat(world.loadJson(print(save(world, shelves))).skipped())
        .containsExactly("the order of SavedShelves.ranks: its collection sorts otherwise");
  }

  @Test
  void aChangedFieldThatForbidsTheSavedClassGetsItsOwn() throws Exception {
    String older =
        """
        record Tag(int id) implements Comparable<Tag> {
          public int compareTo(Tag other) { return id - other.id; }
        }
        @Replicated static class Hero {
          @ReplicatedProperty List<Integer> scores = new LinkedList<>();
          @ReplicatedProperty Set<Tag> tags = new TreeSet<>(List.of(new Tag(1)));
        }
        public static void start(World world) { world.spawn(new Hero()); }
        """;
    String newer =
        """
        record Tag(int id) {}
        @Replicated static class Hero {
          @ReplicatedProperty ArrayList<Integer> scores;
          @ReplicatedProperty Set<Tag> tags;
        }
        """;
    byte[] save = new Release(older, null).save();

    assertThat(load(new Release(newer, null).newWorld(), save).skipped())
        .containsExactly("the class of Hero.tags: a java.util.TreeSet refuses its elements");
  }

  private SavedShelves copy() throws IOException {
    LoadResult loaded = load(newWorld(), saveAll(world));
    assertThat(loaded.skipped()).isEmpty();
    return loaded.root(SavedShelves.class);
  }

  private static List<String> describe(Collection<?> collections) {
    return collections.stream().map(each -> each.getClass().getName() + each).toList();
  }
}
