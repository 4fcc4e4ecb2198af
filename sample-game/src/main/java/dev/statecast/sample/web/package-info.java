/** Serves the page with which a browser plays. Its sources are in the folder "web". */
@NullMarked
package dev.statecast.sample.web;

import org.jspecify.annotations.NullMarked;
