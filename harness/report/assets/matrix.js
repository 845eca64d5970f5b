// Filters the matrix. The filters live in the address, so every view can be linked to, and the open
// rows in the history entry, so Back finds them again.
"use strict";

/**
 * @typedef {object} Tally How a case went in the columns that are shown.
 * @property {number} passes
 * @property {number} failures
 * @property {string} mine
 * @property {boolean} known Whether my failure has a known reason.
 * @property {boolean} alone Whether only one column is shown.
 *
 * @typedef {object} View
 * @property {boolean} expanded Whether rules show their cases.
 * @property {Set<string>} toggled The anchors of the rules that are not as `expanded` says.
 * @property {number} limit How many rows are drawn.
 */
{
  /** Drawing is what takes time, so rows come in pages. */
  const PAGE = 300;
  const FAILURES = new Set(["fail", "timeout", "crash", "error"]);
  const FILTERS = ["q", "show", "mine", "level", "feature", "topic"];

  /**
   * A skip is neither a pass nor a failure, so it is no disagreement.
   * @type {Map<string, (tally: Tally) => boolean>}
   */
  const SHOW = new Map([
    ["disagree", ({ passes, failures }) => passes > 0 && failures > 0],
    ["any-fail", ({ failures }) => failures > 0],
    ["all-fail", ({ passes, failures }) => passes === 0 && failures > 0],
    ["all-pass", ({ passes, failures }) => passes > 0 && failures === 0],
    ["only-mine", ({ passes, failures, mine, alone }) => FAILURES.has(mine) && failures === 1 && (passes > 0 || alone)],
    ["mine-fails", ({ mine }) => FAILURES.has(mine)],
    ["mine-unexplained", ({ mine, known }) => FAILURES.has(mine) && !known],
    ["mine-skips", ({ mine }) => mine === "skip"],
  ]);

  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const form = /** @type {HTMLFormElement} */ (byId("filters"));
  const table = /** @type {HTMLTableElement} */ (byId("matrix"));
  /** @param {string} name */
  const field = (name) => /** @type {HTMLInputElement | HTMLSelectElement} */ (form.elements.namedItem(name));
  const boxes = [...form.querySelectorAll("input")].filter((input) => input.name === "with");
  const heads = [...table.querySelectorAll("th")].slice(1);

  /** @type {Rule[]} */
  const rules = JSON.parse(byId("data").textContent ?? "");
  const caseCount = rules.reduce((sum, rule) => sum + rule.cases.length, 0);

  /** The boxes that the visitor has ticked. Mine is shown besides, for as long as it is mine. */
  let ticked = new Set(boxes);
  /** @type {Column[]} */
  let columns = [];
  /** @type {Match[]} */
  let matches = [];
  /** @type {View} */
  let view = { expanded: false, toggled: new Set(), limit: PAGE };

  /** @param {Rule} rule */
  const isOpen = (rule) => view.expanded !== view.toggled.has(rule.anchor);
  const lacksMine = () => field("show").value.includes("mine") && !field("mine").value;

  /** @param {Match} match */
  const toggle = ({ rule, cases }) => {
    if (!view.toggled.delete(rule.anchor)) view.toggled.add(rule.anchor);
    // The rows that it opens must not push it, or any other, off the page.
    if (isOpen(rule)) view.limit += Math.min(cases.length, PAGE);
    draw();
    byId(rule.anchor).focus({ preventScroll: true });
  };

  const rows = function* () {
    for (const [index, match] of matches.entries()) {
      if (match.rule.feature !== matches[index - 1]?.rule.feature) yield featureRow(match.rule.feature, columns);
      yield ruleRow(match, columns, isOpen(match.rule), () => toggle(match));
      if (isOpen(match.rule)) for (const each of match.cases) yield caseRow(each, columns);
    }
  };

  /** @param {string} address */
  const draw = (address = location.href) => {
    const body = document.createElement("tbody");
    let drawn = 0;
    byId("more").hidden = true;
    for (const row of rows()) {
      if (drawn++ === view.limit) {
        byId("more").hidden = false;
        break;
      }
      body.append(row);
    }
    table.tBodies[0]?.replaceWith(body);
    byId("expand").textContent = view.expanded ? "Collapse all" : "Expand all";
    history.replaceState({ view }, "", address);
  };

  /** @param {number} mine */
  const showColumns = (mine) => {
    boxes.forEach((box, index) => {
      box.disabled = index === mine;
      box.checked = ticked.has(box) || box.disabled;
    });
    const all = boxes.map((box, index) => ({ index, slug: box.value, label: box.parentElement?.textContent ?? "" }));
    columns = all.filter(({ index }) => boxes[index]?.checked);
    table.style.setProperty("--columns", String(columns.length));
    heads.forEach((head, index) => {
      head.hidden = !boxes[index]?.checked;
      head.classList.toggle("mine", index === mine);
    });
  };

  const describeMatches = () => {
    const found = matches.flatMap((match) => match.cases);
    const scored = found.filter((each) => each.scored).length;
    if (lacksMine()) return "Choose which implementation is “Mine”.";
    if (found.length === 0) return "No case matches these filters.";
    const split = scored < found.length ? `: ${scored} scored, ${found.length - scored} not` : "";
    return `${found.length} of ${caseCount} cases${split}`;
  };

  const filter = () => {
    const mine = boxes.findIndex((box) => box.value === field("mine").value);
    const [level, feature, topic] = [field("level").value, field("feature").value, field("topic").value];
    const words = searchWords(field("q").value);
    const show = SHOW.get(field("show").value);
    showColumns(mine);

    /** @param {Case} each */
    const tally = ({ statuses, known }) => {
      const shown = columns.map(({ index }) => statuses[index] ?? "");
      return {
        passes: shown.filter((status) => status === "pass").length,
        failures: shown.filter((status) => FAILURES.has(status)).length,
        mine: statuses[mine] ?? "",
        known: known.includes(mine),
        alone: shown.length === 1,
      };
    };
    /** @param {Rule} rule */
    const narrowed = (rule) => {
      const cases = rule.cases.filter(
        (each) =>
          ["", each.tier, each.scored ? "scored" : "unscored"].includes(level) &&
          ["", rule.feature].includes(feature) &&
          ["", each.topic].includes(topic) &&
          isFound(words, rule, each) &&
          (!show || show(tally(each))),
      );
      return { rule, cases };
    };
    matches = rules.map(narrowed).filter((match) => match.cases.length > 0);
    if (words.length > 0) matches.sort((a, b) => relevance(words, b.rule) - relevance(words, a.rule));
    byId("count").textContent = describeMatches();
    view = { expanded: words.length > 0 || show !== undefined, toggled: new Set(), limit: PAGE };
  };

  /**
   * Sets the filters, and says which of them name something that this report lacks.
   * @param {URLSearchParams} query
   */
  const applyQuery = (query) => {
    const unknown = [];
    for (const name of FILTERS) {
      const wanted = query.get(name) ?? "";
      field(name).value = wanted;
      if (field(name).value === wanted) continue;
      field(name).value = "";
      unknown.push(`${name}=${wanted}`);
    }
    const slugs = query.getAll("with");
    unknown.push(...slugs.filter((slug) => !boxes.some((box) => box.value === slug)).map((slug) => `with=${slug}`));
    const named = boxes.filter((box) => slugs.includes(box.value));
    ticked = new Set(named.length > 0 ? named : boxes.filter((box) => box.defaultChecked));
    byId("notice").textContent = `The link asks for ${unknown.join(" and ")}, which this report does not have.`;
    byId("notice").hidden = unknown.length === 0;
  };

  /** With one implementation there is nothing to choose. */
  const assumeMine = () => {
    if (lacksMine() && boxes.length === 1 && byId("notice").hidden) field("mine").value = boxes[0]?.value ?? "";
  };

  const address = () => {
    const query = new URLSearchParams();
    for (const name of FILTERS) if (field(name).value) query.set(name, field(name).value);
    if (boxes.some((box) => ticked.has(box) !== box.defaultChecked)) {
      for (const box of boxes) if (ticked.has(box)) query.append("with", box.value);
    }
    return query.size ? `?${query}` : location.pathname;
  };

  const onChange = () => {
    byId("notice").hidden = true;
    assumeMine();
    filter();
    draw(address());
  };

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    const box = boxes.find((each) => each === target);
    if (box && !ticked.delete(box)) ticked.add(box);
    onChange();
  });
  byId("clear").addEventListener("click", () => {
    applyQuery(new URLSearchParams());
    onChange();
  });
  byId("expand").addEventListener("click", () => {
    view = { ...view, expanded: !view.expanded, toggled: new Set() };
    draw();
  });
  byId("more").addEventListener("click", () => {
    const firstNew = view.limit;
    view.limit += PAGE;
    draw();
    const added = [...table.querySelectorAll("tbody tr")].slice(firstNew);
    /** @type {HTMLElement | null | undefined} */
    const control = added.find((row) => row.className !== "feature-row")?.querySelector("button, a");
    control?.focus();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === field("q") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    field("q").focus();
  });
  // The header sticks, and its height depends on the names in it. Focus must stay below it.
  const header = /** @type {HTMLElement} */ (table.tHead);
  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--sticky-height", `${header.offsetHeight}px`);
  }).observe(header);

  applyQuery(new URLSearchParams(location.search));
  assumeMine();
  filter();
  view = history.state?.view ?? view;
  draw();
}
