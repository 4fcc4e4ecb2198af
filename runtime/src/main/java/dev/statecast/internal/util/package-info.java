/** Collections of ints that do not box, and the hooks and attachments that features use. */
package dev.statecast.internal.util;
