package dev.statecast.channeld;

import dev.statecast.spi.SharedParts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A link's frame, kept until it is known which of its parts are broadcast. */
final class HeldFrame {
  final AcceptedLink link;
  final List<Group.Variant> variants = new ArrayList<>();
  private final int length;
  private final boolean mayGoWhole;

  /** What is before, between and after the parts. */
  private final List<byte[]> literals = new ArrayList<>();

  /** Parts past the first {@code count} go as literals. */
  HeldFrame(AcceptedLink link, byte[] frame, int length, SharedParts parts, int count) {
    this.link = link;
    this.length = length;
    // Under a standing order, nothing would show that a message before a broadcast was lost.
    mayGoWhole = parts.isCommon() && !link.gateway.losesPackets();
    int from = 0;
    for (int i = 0; i < count; i++) {
      literals.add(Arrays.copyOfRange(frame, from, parts.offset(i)));
      from = parts.offset(i) + parts.length(i);
    }
    literals.add(Arrays.copyOfRange(frame, from, length));
  }

  /** Must come before the broadcasts, which a standing order would else take for whole frames. */
  void write() {
    Outflow out = link.out;
    Group.Variant first = variants.get(0);
    if (mayGoWhole && first.broadcast != null) {
      out.writeWhole(first.group.channel, first.broadcast);
      return;
    }
    out.start(length);
    for (int i = 0; i < variants.size(); i++) {
      writeLiteral(i);
      Group.Variant variant = variants.get(i);
      if (variant.broadcast == null) {
        out.writeLiteral(variant.bytes, variant.offset, variant.length);
      } else {
        out.writePart(variant.group.channel, variant.broadcast);
      }
    }
    writeLiteral(variants.size());
    out.endFrame();
  }

  private void writeLiteral(int index) {
    link.out.writeLiteral(literals.get(index), 0, literals.get(index).length);
  }
}
