// Lists what a visitor could not read at this width.
(() => {
  const root = document.documentElement;
  const faults = root.scrollWidth > root.clientWidth ? ["the page scrolls sideways"] : [];
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const range = new Range();
  while (texts.nextNode()) {
    const { data, parentElement: parent } = texts.currentNode;
    if (!data.trim() || !parent.checkVisibility() || parent.closest("select")) continue;
    const style = getComputedStyle(parent);
    if (parseFloat(style.fontSize) < 10.5) faults.push(`tiny: ${data}`);
    if (style.writingMode !== "horizontal-tb") faults.push(`sideways: ${data}`);
    if (style.overflowY === "hidden" && parent.scrollHeight > parent.clientHeight) faults.push(`cut off: ${data}`);
    for (const { 0: word, index } of data.matchAll(/\w{2,}/g)) {
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if (range.getClientRects().length > 1) faults.push(`broken: ${word}`);
    }
  }
  return faults;
})();
