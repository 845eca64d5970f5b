// What each action of a scenario does to the page.

import { contextOf, describeTool, listTools } from "./api.js";
import { activeIn, controlsIn, dataOf, invoke, labelOf, read, stateOf, write } from "./dom.js";
import { deferred } from "./tasks.js";

/** @import { Run } from "./run.js" */
/** @import { Action, ActionOf, ControlState } from "./types.js" */

/** @type {(run: Run, response: unknown) => void} */
const respond = (run, response) => submitEventOf(run).respondWith(response);

/** @param {Run} run */
function submitEventOf(run) {
  if (!run.recorder.lastSubmit) throw new DOMException("no form has been submitted", "NotFoundError");
  return run.recorder.lastSubmit;
}

/**
 * @template T
 * @param {T[]} list
 * @param {number} number Counts from 1.
 */
function numbered(list, number) {
  if (!list[number - 1]) throw new DOMException(`there is no number ${number}`, "NotFoundError");
  return list[number - 1];
}

/**
 * The type demands a function for every kind of action that the Rust types have.
 * @type {{ [Kind in Action["do"]]: (run: Run, action: ActionOf<Kind>, event?: Event) => unknown }}
 */
export const ACTIONS = {
  call: (run, { tool, args, aborted }) => run.call(tool, args, aborted),
  abort: (run, { call }) => numbered(run.calls, call).controller.abort(),

  "script-click": (run, { target }) => invoke(run.find(target), "click"),
  reset: (run, { target }) => invoke(run.find(target), "reset"),
  submit: (run, { target }) => invoke(run.find(target), "submit"),
  "request-submit": (run, { target, submitter }) =>
    invoke(run.find(target), "requestSubmit", submitter && run.find(submitter)),
  "set-value": (run, { target, value }) => void (run.find(target).value = value),
  "set-custom-validity": (run, { target, message }) => run.find(target).setCustomValidity(message),

  "set-attribute": (run, { target, name, value }) => invoke(run.find(target), "setAttribute", name, value ?? ""),
  "remove-attribute": (run, { target, name }) => invoke(run.find(target), "removeAttribute", name),
  "set-text": (run, { target, text }) => write(run.find(target), "textContent", text),
  remove: (run, { target }) => invoke(run.find(target), "remove"),
  move: (run, { target, into }) => invoke(run.find(into), "append", run.find(target)),
  insert(run, { target, html, position }) {
    invoke(run.find(target), "insertAdjacentHTML", position ?? "beforeend", html);
    run.hasParsedFragment = true;
    run.attach();
  },

  "register-tool"(run, { name }) {
    const controller = new run.page.AbortController();
    const tool = { name, description: "imperative", execute: async () => "imperative" };
    const context = contextOf(run.page);
    if (!context) throw new TypeError("there is no modelContext");
    run.registrations.push({ name, controller });
    return context.registerTool(tool, { signal: controller.signal });
  },
  "unregister-tool"(run, { name }) {
    for (const registration of run.registrations) if (registration.name === name) registration.controller.abort();
  },

  "prevent-default": (_run, _action, event) => event?.preventDefault(),
  respond(run, { value, bare }) {
    const parsed = value && run.page.JSON.parse(value);
    respond(run, bare ? parsed : run.page.Promise.resolve(parsed));
  },
  "respond-data": (run) => respond(run, run.page.Promise.resolve(dataOf(run.page, submitEventOf(run)))),
  "respond-circular"(run) {
    // With an index among the keys V8 finds the circle at once. Without one it takes 20 ms.
    const circular = run.page.JSON.parse('{"0":0}');
    circular.self = circular;
    respond(run, run.page.Promise.resolve(circular));
  },
  "respond-rejected": (run) => respond(run, run.page.Promise.reject(new run.page.Error("rejected by the page"))),
  "respond-later"(run) {
    const response = deferred(run.page.Promise);
    run.responses.push(response);
    respond(run, response.promise);
  },
  resolve: (run, { response, value }) => numbered(run.responses, response).resolve(run.page.JSON.parse(value)),
  reject: (run, { response }) => numbered(run.responses, response).reject(new run.page.Error("rejected by the page")),

  "read-values"(run) {
    /** @type {[string, ControlState][]} */
    const values = controlsIn(run.page).map((control) => [labelOf(control), stateOf(control)]);
    run.recorder.add("values", { values });
  },
  "read-active": (run) => run.recorder.add("active", activeIn(run.page)),
  "read-focus"(run) {
    let focused = read(run.page.document, "activeElement");
    while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    run.recorder.add("focused", { target: focused && labelOf(focused) });
  },

  together: (run, { actions }, event) => actions.forEach((action) => run.perform(action, event)),
  script(run, { source }, event) {
    /** @param {unknown} value */
    const log = (value) => run.recorder.add("log", { value: JSON.parse(JSON.stringify(value) ?? "null") });
    const api = {
      context: (page = run.page) => contextOf(page),
      /** Unlike `read-tools`, this lets a rejection through. */
      names: async (page = run.page) => (await contextOf(page)?.getTools?.())?.map(({ name }) => name).sort(),
      tools: async (page = run.page) => (await listTools(page)).map(describeTool),
      call: (/** @type {string} */ tool, args = {}) => run.call(tool, JSON.stringify(args)),
      settle: () => run.settle(),
      find: run.find,
    };
    return run.page.eval(`(async function (log, event, api) {${source}\n})`)(log, event, api);
  },

  // These are awaited, and so are steps of their own.
  "read-tools": (run) => run.recorder.add("tools", { tools: run.tools() }),
  click: (run, { target }) => run.host.click(run.find(target)),
  type(run, { target, text }) {
    const field = run.find(target);
    field.focus();
    field.select();
    return run.host.keys(field, [...text]);
  },
  press(run, { target, key }) {
    const element = run.find(target);
    invoke(element, "focus");
    return run.host.keys(element, [key === "Space" ? " " : key]);
  },
  "agent-call": (run, action) => run.host.agentCall(run.finish(), action, run.calls.length + 1, run.recorder.step),
};
