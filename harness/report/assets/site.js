// On every page: the theme switch, copy buttons, and opening what a link points at or what was open before.
// Classic scripts, since browsers load no modules from disk.
"use strict";
{
  const THEME_KEY = "webmcp-conform-theme";
  const root = document.documentElement;

  /** @param {() => void} action Uses storage, which a browser may deny to a page on disk. */
  const withStorage = (action) => {
    try {
      action();
    } catch {
      // The choice then lasts for this page only.
    }
  };

  /**
   * @param {Element} parent
   * @param {string} text
   * @param {(button: HTMLButtonElement) => void} onClick
   */
  const addButton = (parent, text, onClick) => {
    const button = parent.appendChild(document.createElement("button"));
    button.textContent = text;
    button.addEventListener("click", () => onClick(button));
    return button;
  };

  const switchTheme = () => {
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const theme = (root.style.colorScheme || preferred) === "dark" ? "light" : "dark";
    root.style.colorScheme = theme;
    withStorage(() => localStorage.setItem(THEME_KEY, theme));
  };

  /** @param {HTMLButtonElement} button Follows the code that it copies. */
  const copy = async (button) => {
    const code = /** @type {Element} */ (button.previousElementSibling);
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  };

  const openTarget = () => {
    const target = document.getElementById(location.hash.slice(1));
    if (target instanceof HTMLDetailsElement) target.open = true;
  };

  const folds = () => [...document.querySelectorAll("details")];

  // A page on disk is not kept in the back/forward cache, so its history entry holds what is open.
  const rememberFolds = () => {
    const open = folds().flatMap((fold, index) => (fold.open ? [index] : []));
    if (String(open) !== String(history.state?.open)) history.replaceState({ ...history.state, open }, "");
  };

  const restoreFolds = () => {
    const open = new Set(history.state.open);
    folds().forEach((fold, index) => (fold.open = open.has(index)));
  };

  // Before the first paint, so that the other theme never flashes.
  withStorage(() => (root.style.colorScheme = localStorage.getItem(THEME_KEY) ?? ""));

  addEventListener("toggle", rememberFolds, { capture: true });
  addEventListener("hashchange", () => {
    openTarget();
    rememberFolds();
  });
  addEventListener("DOMContentLoaded", () => {
    const header = /** @type {Element} */ (document.querySelector(".top > div"));
    const label = "Switch between light and dark";
    Object.assign(addButton(header, "", switchTheme), { id: "theme", title: label, ariaLabel: label });
    for (const command of document.querySelectorAll(".copyable")) addButton(command, "Copy", copy);
    if (history.state?.open) restoreFolds();
    else openTarget();
  });
}
