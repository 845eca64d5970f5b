// A Vue app whose template is the page's <script type=text/html>. Controls bind to `state` with
// `v-model`, and `respond` answers an agent with the state that it sees.
import { createApp, reactive } from "vue";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const state = reactive(JSON.parse(root.dataset.state ?? "{}"));

/** @param {SubmitEvent & { agentInvoked?: boolean, respondWith(result: unknown): void }} event */
function respond(event) {
  if (event.agentInvoked) event.respondWith(Promise.resolve(JSON.stringify(state)));
}

const template = document.querySelector('script[type="text/html"]')?.textContent ?? "";
createApp({ template, setup: () => ({ state, respond }) }).mount(root);
Object.assign(window, { state });
