/** The memory that all the links of a transport share. */
@NullMarked
package dev.statecast.internal.budget;

import org.jspecify.annotations.NullMarked;
