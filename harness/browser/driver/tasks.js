// Waiting, in a way that browsers and Node both have.

/**
 * `Promise.withResolvers`, which Node 20 lacks.
 * @template T
 * @param {PromiseConstructor} [type]
 * @returns {PromiseWithResolvers<T>}
 */
export function deferred(type = Promise) {
  const parts = /** @type {PromiseWithResolvers<T>} */ ({});
  parts.promise = new type((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
}

/** Taken before the page's channels are watched, or the driver's own would count as the implementation's. */
const UnwatchedChannel = globalThis.MessageChannel;

/** Unlike a timer, a message is never delayed. */
function queueOfMessages() {
  const { port1, port2 } = new UnwatchedChannel();
  /** @type {(() => void)[]} */
  const waiting = [];
  port1.onmessage = () => waiting.shift()?.();
  return (/** @type {() => void} */ task) => {
    waiting.push(task);
    port2.postMessage(null);
  };
}

/**
 * An open channel would keep Node running, and Node has a queue of its own.
 * @type {((task: () => void) => void) | undefined}
 */
let queueTask = Reflect.get(globalThis, "setImmediate");

/**
 * Resolves in a new task.
 * @returns {Promise<void>}
 */
export const nextTask = () => new Promise((resolve) => (queueTask ??= queueOfMessages())(resolve));
