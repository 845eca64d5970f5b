// On every page: the theme switch, copy buttons, and opening the result that a link points at.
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

  // Before the first paint, so that the other theme never flashes.
  withStorage(() => (root.style.colorScheme = localStorage.getItem(THEME_KEY) ?? ""));

  addEventListener("hashchange", openTarget);
  addEventListener("DOMContentLoaded", () => {
    const header = /** @type {Element} */ (document.querySelector(".top > div"));
    const label = "Switch between light and dark";
    Object.assign(addButton(header, "", switchTheme), { id: "theme", title: label, ariaLabel: label });
    for (const command of document.querySelectorAll(".command")) addButton(command, "Copy", copy);
    openTarget();
  });
}
