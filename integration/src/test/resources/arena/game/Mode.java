package game;

public enum Mode {
  IDLE,
  FIGHTING
}
