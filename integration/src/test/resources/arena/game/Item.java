package game;

public record Item(String name, int count) {
  @Override
  public String toString() {
    return count + " of " + name;
  }
}
