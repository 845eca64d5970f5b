// The harness's end of the driver. It can only evaluate expressions, so each one resolves with the
// next message: a request for something that only the harness can do, or the observations.
/* exported Bridge */

class Bridge {
  /** @type {PromiseWithResolvers<string>} */
  #message = Promise.withResolvers();
  /** @type {PromiseWithResolvers<any>} */
  #reply = Promise.withResolvers();
  /** @type {Stage | undefined} */
  #stage;

  /** @param {ConstructorParameters<typeof Stage>} settings */
  openStage(...settings) {
    this.#stage = new Stage(...settings);
    return "";
  }

  /** Says what answers in this page. */
  identify() {
    const context = contextOf(window);
    return JSON.stringify({
      native: Boolean(window.__conformNative),
      present: Boolean(context?.getTools ?? navigator.modelContextTesting),
      error: window.__conformError,
    });
  }

  /**
   * Runs scenarios on the stage if there is one, else one scenario in this very page.
   * @param {string} json
   * @param {boolean} stringArguments
   */
  start(json, stringArguments) {
    /** @type {Host} */
    const host = {
      stringArguments,
      click: (_element, x, y) => this.#send({ click: { x, y } }),
      keys: (_element, keys) => this.#send({ keys }),
      requests: (count) => this.#send({ requests: count }),
      agentCall: (observation, { tool, args }, call, step) =>
        this.#send({ agentCall: { observation, tool, args, call, step } }),
    };
    const scenarios = JSON.parse(json);
    const observeAll = async () =>
      this.#stage?.observeAll(scenarios, host) ?? [await new Run(window, scenarios[0], host).observe()];
    this.#message = Promise.withResolvers();
    observeAll().then(
      (done) => this.#send({ done }),
      (error) => this.#send({ failed: String(error) }),
    );
    return this.#message.promise;
  }

  /** @param {unknown} reply */
  resume(reply) {
    this.#message = Promise.withResolvers();
    this.#reply.resolve(reply);
    return this.#message.promise;
  }

  /** @param {object} message */
  #send(message) {
    this.#reply = Promise.withResolvers();
    const json = JSON.stringify(message);
    // A lone surrogate has no UTF-8 form. Such escapes are rare, and the replacer is slow.
    const mend = (/** @type {string} */ _key, /** @type {unknown} */ value) =>
      typeof value === "string" ? value.toWellFormed() : value;
    this.#message.resolve(json.includes("\\ud") ? JSON.stringify(message, mend) : json);
    return this.#reply.promise;
  }
}
