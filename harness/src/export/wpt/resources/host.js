// Runs inside a case's frame, beside the page driver. WPT's server has nothing at the addresses that
// forms submit to, so a submission is read from its navigate event and then cancelled.

import { invoke, read, rootsOf } from "../../../../browser/driver/dom.js";
import { pointAt } from "../../../../browser/driver/pointer.js";
import { Run } from "../../../../browser/driver/run.js";

export { PATIENCE_MS } from "../../../../browser/driver/settling.js";

/** @import { Answer, Host, Submission } from "../../../../browser/driver/types.js" */

/**
 * @param {ExportedCase} exported
 * @param {Map<string, string>} paths The path by which the case knows each of its files.
 * @param {RealInput} input
 * @returns {Promise<Answer>}
 */
export function observeInFrame(exported, paths, input) {
  const folder = new URL(".", location.href).pathname;
  /** @type {Promise<Submission>[]} */
  const submissions = [];

  /** @param {PageNavigation} event */
  const onNavigate = (event) => {
    const url = new URL(event.destination.url);
    if (event.destination.sameDocument || !url.protocol.startsWith("http")) return;
    const known = paths.get(url.pathname);
    const path = known ?? (url.pathname.startsWith(folder) ? url.pathname.slice(folder.length - 1) : url.pathname);
    // Unlike `search`, this keeps the question mark of an empty query.
    const query = /^[^?#]*(\?[^#]*)/.exec(url.href)?.[1] ?? "";
    submissions.push(describeSubmission(event, path + query));
    if (!known || url.pathname === location.pathname) event.preventDefault();
  };
  const holdNavigations = () => {
    for (const root of rootsOf(document)) {
      Reflect.get(root, "defaultView")?.navigation?.addEventListener("navigate", onNavigate);
      invoke(root, "addEventListener", "load", holdNavigations, true);
    }
  };
  holdNavigations();

  /** @type {Host} */
  const host = {
    click: async (element) => input.click(await pointAt(element)),
    keys: (_element, keys) => input.keys(keys),
    stringArguments: false,
    requests: (count) => Promise.all(submissions.splice(0, count)),
    agentCall: () => Promise.reject(new Error("WPT cannot call a tool as the browser's agent")),
  };
  return new Run(window, { ...exported, html: "" }, host).observe();
}

/**
 * The request that a navigation would make, encoded as HTML's form submission algorithm has it.
 * @param {PageNavigation} event
 * @param {string} url
 * @returns {Promise<Submission>}
 */
async function describeSubmission({ formData, sourceElement }, url) {
  const isForm = sourceElement instanceof HTMLFormElement;
  const submitter = isForm ? null : /** @type {HTMLButtonElement | null} */ (sourceElement);
  const form = isForm ? sourceElement : submitter?.form;
  // Chromium gives the event its data by the form's method, even where the submitter has another.
  if (!form || (submitter?.formMethod || read(form, "method")) !== "post") {
    return { method: "GET", url, contentType: null, body: "" };
  }
  formData ??= new FormData(form, submitter);
  const contentType = submitter?.formEnctype || read(form, "enctype");

  /** @param {string} text */
  const withCrlf = (text) => text.replace(/\r\n?|\n/g, "\r\n");
  const pairs = [...formData].map(([name, value]) =>
    [name, typeof value === "string" ? value : value.name].map(withCrlf),
  );
  let body = new URLSearchParams(pairs).toString();
  if (contentType === "text/plain") body = pairs.map(([name, value]) => `${name}=${value}\r\n`).join("");
  if (contentType === "multipart/form-data") {
    const encoded = new Response(formData);
    const [, boundary] = String(encoded.headers.get("Content-Type")).split("boundary=");
    body = (await encoded.text()).replaceAll(boundary, "BOUNDARY");
  }
  return { method: "POST", url, contentType, body };
}
