package dev.statecast.tests.lists;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** An actor with each kind of list that games have. */
@Replicated
class Shelf {
  record Book(int year, String title) {}

  @ReplicatedStruct
  static class Jar {
    String label;
    int level;
    final List<Book> notes = new ArrayList<>();

    @Override
    public String toString() {
      return label + ":" + level + notes;
    }
  }

  @Replicated
  static class Reader {
    @ReplicatedProperty int card;

    @Override
    public String toString() {
      return "reader " + card;
    }
  }

  /** Tells the states of a random game apart. */
  @ReplicatedProperty int version;

  @ReplicatedProperty List<Book> books = new ArrayList<>();
  @ReplicatedProperty final Deque<String> titles = new ArrayDeque<>();
  @ReplicatedProperty final List<Integer> ratings = new ArrayList<>();
  @ReplicatedProperty final List<Reader> readers = new ArrayList<>();
  @ReplicatedProperty final List<Jar> jars = new ArrayList<>();
  @ReplicatedProperty Jar[] row = {};
  @ReplicatedProperty final Jar drawer = new Jar();
  @ReplicatedProperty final Map<String, List<Book>> topics = new TreeMap<>();

  @Override
  public String toString() {
    return Arrays.asList(books, titles, ratings, readers, jars, Arrays.asList(row), drawer, topics)
        .toString();
  }
}
