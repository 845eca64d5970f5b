// What the driver finds in a window, or puts there. No module imports this file, so that a user of the
// npm package keeps their own declarations of the API.

import type { ModelContext, ModelContextTesting } from "./types.js";

declare global {
  interface Navigator {
    modelContext?: ModelContext;
    modelContextTesting?: ModelContextTesting;
  }

  interface Document {
    modelContext?: ModelContext;
  }

  interface SubmitEvent {
    agentInvoked?: boolean;
    respondWith(response: unknown): void;
  }

  interface Window {
    /** What `prepare` put in place. A scenario's page and its same-origin frames share one. */
    __conform?: { clock: import("./clock.js").Clock; log: import("./log.js").Log; mayBeLate: boolean };
    /** Whether the browser had the API before any polyfill ran. */
    __conformNative?: boolean;
    /** What the polyfill threw as it started. */
    __conformError?: string;
  }
}
