package dev.statecast.channeld;

/** One connection to a gateway. It is used, and calls its listener, under the transport's lock. */
interface Socket {
  /** Is not called during {@link Opener#open}, nor after {@link Socket#close}. */
  interface Listener {
    void opened();

    void received(byte[] packet);

    void lost(String reason);
  }

  /** Starts to connect. */
  interface Opener {
    Socket open(Address address, Listener listener);
  }

  void send(Pack pack);

  void startCompressing();

  void close();
}
