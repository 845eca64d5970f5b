// WPT leaves this file to each runner. Ours evaluates `nextMessage()` until it is given the results.
/* exported nextMessage, tellRunner */

/** @type {{ message: object, resume: () => void }[]} */
const outbox = [];
let wakeRunner = () => {};
let resumeTest = () => {};

/**
 * Resolves once the runner has acted on the message and asks for another.
 * @param {object} message
 */
function tellRunner(message) {
  return new Promise((resolve) => {
    outbox.push({ message, resume: () => resolve(undefined) });
    wakeRunner();
  });
}

async function nextMessage() {
  resumeTest();
  if (!outbox.length) await new Promise((resolve) => (wakeRunner = () => resolve(undefined)));
  const [{ message, resume }] = outbox.splice(0, 1);
  resumeTest = resume;
  return JSON.stringify(message);
}

// A busy machine must not turn a verdict into a timeout.
setup({ output: false, timeout_multiplier: 6 });
add_completion_callback((tests, harness) =>
  tellRunner({
    done: {
      error: harness.status === harness.ERROR ? harness.message : null,
      tests: tests.map((test) => ({ name: test.name, status: test.format_status(), message: test.message })),
    },
  }),
);
