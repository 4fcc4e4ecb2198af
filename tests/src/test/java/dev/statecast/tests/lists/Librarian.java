package dev.statecast.tests.lists;

import dev.statecast.tests.lists.Shelf.Book;
import dev.statecast.tests.lists.Shelf.Jar;
import dev.statecast.tests.lists.Shelf.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Edits a shelf's lists at random. */
record Librarian(Random random) {
  void rearrange(Shelf shelf, List<Reader> readers) {
    switch (random.nextInt(9)) {
      case 0 -> {
        shelf.books = shelf.books == null ? new ArrayList<>() : shelf.books;
        edit(shelf.books, () -> random.nextInt(8) == 0 ? null : book());
        shelf.books = random.nextInt(40) == 0 ? null : shelf.books;
      }
      case 1 -> {
        List<String> titles = new ArrayList<>(shelf.titles);
        edit(titles, () -> "t" + random.nextInt(50));
        shelf.titles.clear();
        shelf.titles.addAll(titles);
      }
      case 2 -> edit(shelf.ratings, () -> random.nextInt(4) == 0 ? null : random.nextInt(2));
      case 3 -> edit(shelf.readers, () -> readers.get(random.nextInt(readers.size())));
      case 4, 5 -> editJars(shelf.jars);
      case 6 -> {
        List<Jar> row = new ArrayList<>(Arrays.asList(shelf.row));
        editJars(row);
        shelf.row = row.toArray(new Jar[0]);
      }
      case 7 -> edit(shelf.drawer.notes, this::book);
      default -> {
        edit(shelf.topics.computeIfAbsent(topic(), key -> new ArrayList<>()), this::book);
        shelf.topics.remove(random.nextInt(15) == 0 ? topic() : "");
      }
    }
  }

  private void editJars(List<Jar> jars) {
    edit(jars, () -> random.nextInt(8) == 0 ? null : stir(new Jar()));
    jars.stream().filter(jar -> jar != null && random.nextInt(3) == 0).forEach(this::stir);
  }

  private Jar stir(Jar jar) {
    switch (random.nextInt(4)) {
      case 0 -> jar.label = random.nextBoolean() ? null : topic();
      case 1 -> jar.level = random.nextInt(3);
      default -> edit(jar.notes, this::book);
    }
    return jar;
  }

  private <T> void edit(List<T> list, Supplier<T> element) {
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      int size = list.size();
      int at = random.nextInt(Math.max(1, size));
      switch (size < 3 ? 0 : random.nextInt(size > 20 ? 3 : 0, 10)) {
        case 0, 1 -> list.add(at, element.get());
        case 2 -> random.ints(4).forEach(any -> list.add(at, element.get()));
        case 3 -> list.add(element.get());
        case 4 -> list.remove(at);
        case 5 -> list.remove(0);
        case 6 -> list.remove(size - 1);
        case 7 -> list.set(at, element.get());
        case 8 -> Collections.rotate(list.subList(at, size), random.nextInt(-2, 3));
        default -> list.subList(at, Math.min(size, at + random.nextInt(4))).clear();
      }
    }
  }

  private Book book() {
    return new Book(random.nextInt(30), random.nextInt(5) == 0 ? null : topic());
  }

  private String topic() {
    return "topic " + random.nextInt(3);
  }
}
