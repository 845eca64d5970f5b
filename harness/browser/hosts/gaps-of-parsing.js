// Checks that depend on how a host parses a whole page. Each has a document of its own.

/** @import { Check } from "./gaps.js" */

/** @type {Record<string, Check>} */
export const PARSING = {
  "declarative-shadow-roots": ["<div><template shadowrootmode=open></template></div>", ($) => $("div").shadowRoot],
  "reference-target": [
    "<label for=h></label><div id=h><template shadowrootmode=open shadowrootreferencetarget=i><input id=i></template></div>",
    ($) => $("div").shadowRoot.firstChild.labels.length === 1,
  ],
  "parser-form-owner": ["<table><form><tr><td><input></table>", ($) => $("input").form],
  "stray-form-end-tag": ["<form id=f><table></form></table><div><form></div></form><input>", ($) => $("#f input")],
  "markup-in-select": ["<select><button></button><div></div></select>", ($) => $("select button") && $("select div")],
  noscript: ["<body><noscript><input></noscript>", ($) => !$("input")],
  "text-in-table": ["<p></p><div><table><tr><td>b</td></tr>a</table></div>", ($) => $("div").textContent === "ab"],
  "second-body-tag": ["<body id=first><body id=second>", ($) => $("#first")],
  "datalist-entry": ["<form><datalist><input name=q></datalist></form>", ($, page) => !new page.FormData($("form")).has("q")],
  "depth-limit": [
    `${"<q>".repeat(510)}<label><input id=kept></label><q><q><label><input id=lost>`,
    ($) => $("label > #kept") && !$("label > #lost"),
  ],
};
