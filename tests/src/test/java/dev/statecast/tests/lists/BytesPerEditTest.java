package dev.statecast.tests.lists;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Channel;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.lists.Shelf.Book;
import dev.statecast.tests.lists.Shelf.Jar;
import dev.statecast.tests.lists.Shelf.Reader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An insertion or a removal costs the same few bytes however many elements it shifts. */
class BytesPerEditTest {
  private static final int SIZE = 500;

  /** The frame's own headers, the path to the list, two edits and an element. */
  private static final int ONE_ELEMENT = 60;

  private final TestNetwork network = new TestNetwork(GameSchema.get(), 1);
  private final World server = network.server();
  private final World client = network.client(0);
  private final Shelf shelf = new Shelf();

  @BeforeEach
  void fill() {
    Random random = new Random(1);
    shelf.row = new Jar[SIZE];
    for (int i = 0; i < SIZE; i++) {
      shelf.books.add(book(i));
      shelf.titles.add("title " + i);
      shelf.ratings.add(random.nextInt(3));
      shelf.readers.add(new Reader());
      server.spawn(shelf.readers.get(i));
      shelf.jars.add(jar(i));
      shelf.row[i] = jar(i);
    }
    shelf.drawer.notes.addAll(shelf.books);
    shelf.topics.put("all", new ArrayList<>(shelf.books));
    server.spawn(shelf);
    network.settle();
  }

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void theFirstGoesAndOneComesInTheMiddle() {
    for (int frame = 0; frame < 200; frame++) {
      int number = SIZE + frame;
      assertCosts(ONE_ELEMENT, () -> turnOver(shelf.books, book(number)));
    }
    assertCosts(ONE_ELEMENT, () -> turnOver(shelf.ratings, 7));
    assertCosts(ONE_ELEMENT, () -> turnOver(shelf.readers, shelf.readers.get(400)));
    assertCosts(ONE_ELEMENT, () -> turnOver(shelf.jars, jar(-1)));
    assertCosts(ONE_ELEMENT, () -> turnOver(shelf.drawer.notes, book(-1)));
    assertCosts(ONE_ELEMENT + 10, () -> turnOver(shelf.topics.get("all"), book(-1)));
  }

  @Test
  void aDequeAndAnArrayShiftToo() {
    assertCosts(ONE_ELEMENT, () -> shelf.titles.addLast(shelf.titles.removeFirst()));
    assertCosts(ONE_ELEMENT, () -> shelf.titles.addFirst("new"));
    assertCosts(
        ONE_ELEMENT,
        () -> {
          System.arraycopy(shelf.row, 1, shelf.row, 0, SIZE - 1);
          shelf.row[SIZE - 1] = jar(-1);
        });
  }

  @Test
  void severalEditsShareAFrame() {
    assertCosts(ONE_ELEMENT + 3 * 50, () -> shelf.books.removeIf(book -> book.year() % 10 == 0));
    assertCosts(
        ONE_ELEMENT,
        () -> {
          shelf.books.subList(0, 200).clear();
          shelf.books.add(book(-1));
        });
  }

  @Test
  void anElementChangesWhileOthersShift() {
    assertCosts(
        ONE_ELEMENT + 10,
        () -> {
          turnOver(shelf.books, book(-1));
          shelf.books.set(0, new Book(-2, shelf.books.get(0).title()));
        });
    assertCosts(
        ONE_ELEMENT,
        () -> {
          shelf.jars.remove(0);
          shelf.jars.get(0).level = -1;
          shelf.jars.get(300).level = -2;
        });
  }

  @Test
  void equalRecordsAreAsGoodAsTheSame() {
    assertCosts(
        ONE_ELEMENT,
        () -> {
          shelf.books = new ArrayList<>(shelf.books.stream().map(old -> book(old.year())).toList());
          turnOver(shelf.books, book(-1));
        });
  }

  @Test
  void aShiftedElementKeepsItsObject() {
    List<Jar> jars = List.copyOf(replica(client).jars);
    List<Jar> row = List.of(replica(client).row);
    Book last = replica(client).books.get(SIZE - 1);

    turnOver(shelf.jars, jar(-1));
    shelf.jars.get(0).level = -5;
    shelf.row = Arrays.copyOfRange(shelf.row, 2, SIZE);
    shelf.books.add(0, book(-1));
    network.tick();

    List<Jar> expected = new ArrayList<>(jars);
    turnOver(expected, replica(client).jars.get(SIZE / 2));
    assertThat(replica(client).jars).containsExactlyElementsIn(expected).inOrder();
    assertThat(jars.get(1).level).isEqualTo(-5);
    assertThat(replica(client).row).isEqualTo(row.subList(2, SIZE).toArray());
    assertThat(replica(client).books.get(SIZE)).isSameInstanceAs(last);
  }

  @Test
  void aSlowSubscriberGetsTheEditsThatItHasMissedOrElseTheWholeList() {
    Channel slow = server.channel("slow");
    slow.add(shelf);
    server.global().remove(shelf);
    slow.subscribe(network.connectionTo(client), 1000);
    network.settle();

    assertThat(bytesOfFrames(20)).isLessThan(20 * 30);
    assertThat(bytesOfFrames(200)).isGreaterThan(SIZE * 10);
  }

  @Test
  void aShuffleGoesSlotBySlot() {
    assertCosts(SIZE * 20, () -> Collections.shuffle(shelf.books, new Random(1)));
    assertCosts(ONE_ELEMENT, () -> turnOver(shelf.books, book(-1)));
  }

  @Test
  void aProtobufPeerIsSentOnlyTheSlotsThatDiffer() {
    Collections.fill(shelf.ratings, 0);
    List.of(0, 100, 200, 300, SIZE - 1).forEach(slot -> shelf.ratings.set(slot, 1));
    World plain =
        network.addClient(GameSchema.get(), WorldOptions.defaults().withPackedEncoding(false));
    network.settle();
    List<byte[]> frames = network.record(plain);

    shelf.ratings.remove(0);
    network.tick();

    assertThat(replica(plain).ratings).isEqualTo(shelf.ratings);
    assertThat(frames.get(0).length).isLessThan(80);
  }

  /** Edits the books in so many of the server's frames, while the clock stands still. */
  private int bytesOfFrames(int count) {
    List<byte[]> frames = network.record(client);
    for (int frame = 0; frame < count; frame++) {
      turnOver(shelf.books, book(frame));
      server.tick();
    }
    network.advance(Duration.ofSeconds(1));
    network.tick();
    assertThat(replica(client).books).isEqualTo(shelf.books);
    return frames.stream().mapToInt(frame -> frame.length).sum();
  }

  private void assertCosts(int bytes, Runnable change) {
    List<byte[]> frames = network.record(client);
    change.run();
    network.tick();
    assertThat(replica(client).toString()).isEqualTo(shelf.toString());
    assertThat(frames.stream().mapToInt(frame -> frame.length).sum()).isAtMost(bytes);
  }

  private Shelf replica(World world) {
    return world.find(server.netId(shelf), Shelf.class);
  }

  private static <T> void turnOver(List<T> list, T added) {
    list.remove(0);
    list.add(SIZE / 2, added);
  }

  private static Book book(int number) {
    return new Book(number, "book " + number);
  }

  private static Jar jar(int number) {
    Jar jar = new Jar();
    jar.label = "jar " + number;
    jar.level = number;
    return jar;
  }
}
