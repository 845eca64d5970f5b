// The part of `test_driver.Actions` that the export uses. The runner turns it into real input.

Reflect.set(window, "test_driver", {
  Actions: class {
    /** @type {object[]} */
    #inputs = [];
    #point = [0, 0];
    /** @type {string | undefined} */
    #held;

    /** @type {(...point: number[]) => this} */
    pointerMove = (...point) => {
      if (!point.every(Number.isInteger)) throw new TypeError("WebDriver wants whole pixels");
      this.#point = point;
      return this;
    };
    pointerDown = () => this.#hold("pointer");
    pointerUp = () => this.#release("pointer", { click: this.#point });
    /** @param {string} key */
    keyDown = (key) => this.#hold(key);
    /** @param {string} key */
    keyUp = (key) => this.#release(key, { key });

    async send() {
      for (const input of this.#inputs) await tellRunner(input);
    }

    /** @param {string} what */
    #hold(what) {
      if ([...what].length > 1 && what !== "pointer") throw new TypeError("WebDriver wants one character for a key");
      this.#held = what;
      return this;
    }

    /**
     * @param {string} what
     * @param {object} input
     */
    #release(what, input) {
      if (this.#held !== what) throw new Error(`${what} is not down`);
      this.#held = undefined;
      this.#inputs.push(input);
      return this;
    }
  },
});
