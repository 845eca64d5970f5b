// Filters and draws the matrix. The filters live in the address, so every view can be linked to.
"use strict";

/**
 * @typedef {object} Case
 * @property {string} id
 * @property {string} slug
 * @property {string} title
 * @property {string} tier
 * @property {string[]} statuses One for each column.
 * @property {number[]} known The columns whose failure has a known reason.
 *
 * @typedef {object} Group The cases of one rule in one topic.
 * @property {string} topic
 * @property {string} rule
 * @property {string} level
 * @property {string} anchor
 * @property {string} text
 * @property {Case[]} cases
 *
 * @typedef {object} Tally How a case went in the columns that are shown.
 * @property {number} passes
 * @property {number} failures
 * @property {string} mine
 * @property {boolean} known Whether my failure has a known reason.
 */
{
  /** Drawing is what takes time, so rows come in pages. */
  const PAGE = 300;
  const FAILURES = new Set(["fail", "timeout", "crash", "error"]);
  const TEXT_FILTERS = ["q", "show", "mine", "level", "topic"];

  /**
   * A skip is neither a pass nor a failure, so it is no disagreement.
   * @type {Map<string, (tally: Tally) => boolean>}
   */
  const SHOW = new Map([
    ["disagree", ({ passes, failures }) => passes > 0 && failures > 0],
    ["any-fail", ({ failures }) => failures > 0],
    ["all-fail", ({ passes, failures }) => passes === 0 && failures > 0],
    ["all-pass", ({ passes, failures }) => passes > 0 && failures === 0],
    ["only-mine", ({ passes, failures, mine }) => FAILURES.has(mine) && failures === 1 && passes > 0],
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

  /** @type {Group[]} */
  const groups = JSON.parse(byId("data").textContent ?? "");
  const caseCount = groups.reduce((sum, group) => sum + group.cases.length, 0);

  /** @type {Group[]} */
  let matches = [];
  /** @type {number[]} */
  let columns = [];
  let limit = PAGE;
  let expanded = false;
  /** @type {Set<Group>} The groups that are not as `expanded` says. */
  const toggled = new Set();

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
   * @param {...(Node | string)} children
   */
  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  /** @param {string} text In which backticks mark code. */
  const prose = (text) => {
    const parts = text.split("`");
    if (parts.length % 2 === 0) return [text];
    return parts.map((part, index) => (index % 2 ? element("code", {}, part) : part));
  };

  /** @param {string} tier */
  const tierLabel = (tier) => element("span", { className: `tier ${tier}` }, tier);

  /** @param {string[]} statuses */
  const count = (statuses) => ({
    passes: statuses.filter((status) => status === "pass").length,
    failures: statuses.filter((status) => FAILURES.has(status)).length,
  });

  /**
   * @param {string} status
   * @param {Node | string} content
   */
  const cell = (status, content) => element("td", { className: status }, content);

  /**
   * @param {Group} group
   * @param {number} column
   */
  const ruleCell = (group, column) => {
    const statuses = group.cases.map((each) => each.statuses[column] ?? "").filter((s) => s !== "foreign");
    const { passes, failures } = count(statuses);
    if (passes + failures === 0) {
      return statuses.includes("skip") ? cell("skip", "skip") : cell("missing", "not run");
    }
    const status = passes === statuses.length ? "pass" : passes === 0 ? "fail" : "mixed";
    const made = cell(status, `${passes}/${statuses.length}`);
    made.title = `${passes} passed, ${failures} failed, ${statuses.length - passes - failures} skipped or not run`;
    return made;
  };

  /** @param {Group} group */
  const isOpen = (group) => expanded !== toggled.has(group);

  /**
   * @param {Group} group
   * @param {number} index
   */
  const ruleRow = (group, index) => {
    const id = `toggle-${index}`;
    const toggle = element("button", { id, ariaExpanded: String(isOpen(group)) }, group.rule);
    toggle.addEventListener("click", () => {
      if (!toggled.delete(group)) toggled.add(group);
      // The rows that it opens must not push it, or any other, off the page.
      if (isOpen(group)) limit += Math.min(group.cases.length, PAGE);
      draw();
      byId(id).focus({ preventScroll: true });
    });
    const link = element("a", { href: `rules.html#${group.anchor}`, ariaLabel: `Read ${group.rule}` }, "§");
    const text = element("small", { title: group.text }, ...prose(group.text));
    const head = element("th", { scope: "row" }, toggle, tierLabel(group.level), link, text);
    return element("tr", { className: "rule-row" }, head, ...columns.map((column) => ruleCell(group, column)));
  };

  /** @param {Case} each */
  const caseRow = (each) => {
    const href = `cases/${each.slug}.html`;
    const head = element("th", { scope: "row" }, element("a", { href }, ...prose(each.title || each.id)));
    if (each.tier === "unreviewed") head.append(tierLabel(each.tier));
    const cells = columns.map((column) => {
      const status = each.statuses[column] ?? "";
      if (status === "missing" || status === "foreign") return cell("missing", "not run");
      // Out of the tab order: the row's own link leads to the same page.
      const link = element("a", { href: `${href}#on-${boxes[column]?.value}`, tabIndex: -1 }, status);
      if (each.known.includes(column)) link.prepend(element("small", {}, "known "));
      return cell(status, link);
    });
    const row = element("tr", { className: "case-row" }, head, ...cells);
    row.dataset["case"] = each.id;
    return row;
  };

  const rows = function* () {
    for (const [index, group] of matches.entries()) {
      if (group.topic !== matches[index - 1]?.topic) {
        const head = element("th", { colSpan: columns.length + 1 }, group.topic);
        yield element("tr", { className: "topic-row" }, head);
      }
      yield ruleRow(group, index);
      if (isOpen(group)) for (const each of group.cases) yield caseRow(each);
    }
  };

  const draw = () => {
    const body = document.createElement("tbody");
    let drawn = 0;
    byId("more").hidden = true;
    for (const row of rows()) {
      if (drawn++ === limit) {
        byId("more").hidden = false;
        break;
      }
      body.append(row);
    }
    table.tBodies[0]?.replaceWith(body);
    byId("expand").textContent = expanded ? "Collapse all" : "Expand all";
  };

  const filter = () => {
    if (field("show").value.includes("mine")) field("mine").value ||= boxes[0]?.value ?? "";
    const mine = boxes.findIndex((box) => box.value === field("mine").value);
    const [level, topic] = [field("level").value, field("topic").value];
    const words = field("q").value.toLowerCase().split(/\s+/).filter(Boolean);
    const show = SHOW.get(field("show").value);
    boxes.forEach((box, column) => {
      box.disabled = column === mine;
      box.checked ||= box.disabled;
    });
    columns = boxes.flatMap((box, column) => (box.checked ? [column] : []));
    table.style.setProperty("--columns", String(columns.length));
    heads.forEach((head, column) => {
      head.hidden = !columns.includes(column);
      head.classList.toggle("mine", column === mine);
    });

    /** @param {Case} each */
    const tally = ({ statuses, known }) => ({
      ...count(columns.map((column) => statuses[column] ?? "")),
      mine: statuses[mine] ?? "",
      known: known.includes(mine),
    });
    /** @param {Group} group */
    const narrowed = (group) => {
      const about = `${group.topic} ${group.rule} ${group.text}`.toLowerCase();
      const wanted = words.filter((word) => !about.includes(word));
      const cases = group.cases.filter(
        (each) =>
          (!level || each.tier === level) &&
          wanted.every((word) => `${each.id} ${each.title}`.toLowerCase().includes(word)) &&
          (!show || show(tally(each))),
      );
      return { ...group, cases };
    };
    const inTopic = groups.filter((group) => !topic || group.topic === topic);
    matches = inTopic.map(narrowed).filter((group) => group.cases.length > 0);

    const found = matches.reduce((sum, group) => sum + group.cases.length, 0);
    byId("count").textContent = found ? `${found} of ${caseCount} cases` : "No case matches these filters.";
    expanded = words.length > 0 || show !== undefined;
    toggled.clear();
    limit = PAGE;
    draw();
  };

  const readAddress = () => {
    const query = new URLSearchParams(location.search);
    for (const name of TEXT_FILTERS) {
      field(name).value = query.get(name) ?? "";
      // A link may name an option that this report lacks, which would leave the menu blank.
      field(name).value ||= "";
    }
    for (const box of boxes) {
      box.checked = query.has("with") ? query.getAll("with").includes(box.value) : box.defaultChecked;
    }
    filter();
  };

  const writeAddress = () => {
    const query = new URLSearchParams();
    for (const name of TEXT_FILTERS) if (field(name).value) query.set(name, field(name).value);
    if (boxes.some((box) => box.checked !== box.defaultChecked)) {
      for (const box of boxes) if (box.checked) query.append("with", box.value);
    }
    history.replaceState(null, "", query.size ? `?${query}` : location.pathname);
  };

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    filter();
    writeAddress();
  });
  byId("clear").addEventListener("click", () => {
    history.replaceState(null, "", location.pathname);
    readAddress();
  });
  byId("expand").addEventListener("click", () => {
    expanded = !expanded;
    toggled.clear();
    draw();
  });
  byId("more").addEventListener("click", () => {
    const firstNew = limit;
    limit += PAGE;
    draw();
    const added = [...table.querySelectorAll("tbody tr")].slice(firstNew);
    /** @type {HTMLElement | null | undefined} */
    const control = added.find((row) => row.className !== "topic-row")?.querySelector("button, a");
    control?.focus();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === field("q") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    field("q").focus();
  });
  readAddress();
}
