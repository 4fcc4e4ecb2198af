/**
 * Links through a channeld gateway, carried in its user-space messages.
 *
 * <p>The game's thread and one network thread share each transport's objects under one lock. So a
 * world that pauses never stops reading, which would block the gateway for everyone.
 */
@NullMarked
package dev.statecast.channeld;

import org.jspecify.annotations.NullMarked;
