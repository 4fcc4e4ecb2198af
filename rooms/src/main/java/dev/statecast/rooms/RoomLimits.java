package dev.statecast.rooms;

/**
 * What clients may ask of a {@link RoomServer}. Immutable. A minute's allowance may be spent at
 * once, and comes back evenly.
 */
public final class RoomLimits {
  private static final int MOST = 1_000_000;
  private static final RoomLimits DEFAULTS = new RoomLimits(10_000, 300, 30, 10, 64);

  private final int rooms;
  private final int requests;
  private final int creations;
  private final int wrongCodes;
  private final int clients;

  private RoomLimits(int rooms, int requests, int creations, int wrongCodes, int clients) {
    this.rooms = rooms;
    this.requests = requests;
    this.creations = creations;
    this.wrongCodes = wrongCodes;
    this.clients = clients;
  }

  /** The default limits. */
  public static RoomLimits defaults() {
    return DEFAULTS;
  }

  /** The rooms of all kinds at one time; 10,000 by default. */
  public int maxRooms() {
    return rooms;
  }

  /** One connection's requests to list, create or join; 300 by default. */
  public int requestsPerMinute() {
    return requests;
  }

  /** The rooms that one connection creates; 30 by default. */
  public int creationsPerMinute() {
    return creations;
  }

  /** One connection's codes that open no room; 10 by default. */
  public int wrongCodesPerMinute() {
    return wrongCodes;
  }

  /**
   * All connections from one address may create rooms and miss codes as fast as this many clients;
   * 64 by default. Raise it behind a proxy.
   */
  public int clientsPerAddress() {
    return clients;
  }

  /** With another {@link #maxRooms}. */
  public RoomLimits withMaxRooms(int count) {
    return new RoomLimits(check(count), requests, creations, wrongCodes, clients);
  }

  /** With another {@link #requestsPerMinute}. */
  public RoomLimits withRequestsPerMinute(int count) {
    return new RoomLimits(rooms, check(count), creations, wrongCodes, clients);
  }

  /** With another {@link #creationsPerMinute}. */
  public RoomLimits withCreationsPerMinute(int count) {
    return new RoomLimits(rooms, requests, check(count), wrongCodes, clients);
  }

  /** With another {@link #wrongCodesPerMinute}. */
  public RoomLimits withWrongCodesPerMinute(int count) {
    return new RoomLimits(rooms, requests, creations, check(count), clients);
  }

  /** With another {@link #clientsPerAddress}. */
  public RoomLimits withClientsPerAddress(int count) {
    return new RoomLimits(rooms, requests, creations, wrongCodes, check(count));
  }

  private static int check(int count) {
    if (count < 1 || count > MOST) {
      throw new IllegalArgumentException("a limit must be from 1 to " + MOST + ", not " + count);
    }
    return count;
  }
}
