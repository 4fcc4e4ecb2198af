package game;

import dev.statecast.annotations.Adapter;

/** Stands for a type of another library. */
public final class Cell {
  final int index;

  Cell(int index) {
    this.index = index;
  }

  static final class AsIndex implements Adapter<Cell, Integer> {
    @Override
    public Integer toWire(Cell value, Integer reuse) {
      return value.index;
    }

    @Override
    public Cell fromWire(Integer wire, Cell reuse) {
      return new Cell(wire);
    }
  }
}
