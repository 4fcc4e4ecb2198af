/**
 * Network transports. A scheme sets up Netty channels; the links, their queues and their limits are
 * shared by all schemes.
 */
@NullMarked
package dev.statecast.transport;

import org.jspecify.annotations.NullMarked;
