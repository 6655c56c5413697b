// Custom elements come to life wherever they are put, and so in knowls too.

// A button and the popover after it. They are not joined by an id, as a knowl would repeat it.
class Badge extends HTMLElement {
  connectedCallback() {
    const [button, explanation] = this.children;
    button.popoverTargetElement = explanation;
  }
}

// A display, then one child for each of its rows. The author's LaTeX is left alone: once MathJax
// has set it, each child is moved level with its row. Until then, or if the rows cannot be told
// apart, the children stand under the display.
class Display extends HTMLElement {
  connectedCallback() {
    const watcher = new ResizeObserver(() => requestAnimationFrame(() => this.align()));
    watcher.observe(this.firstElementChild);
  }

  align() {
    const [display, ...marks] = this.children;
    const math = display.querySelector("mjx-math, svg > g");
    const rows = marks.length === 1 ? [math] : rowsOf(math);
    if (!this.toggleAttribute("aligned", Boolean(math) && rows.length === marks.length)) return;
    const origin = this.getBoundingClientRect();
    // A display that is too wide scrolls, and its marks stay in view.
    const right = Math.min(...[math, display].map((each) => each.getBoundingClientRect().right));
    rows.forEach((row, index) => {
      const { top, height } = row.getBoundingClientRect();
      const box = { top: top - origin.top, height, paddingLeft: right - origin.left };
      for (const [name, pixels] of Object.entries(box)) marks[index].style[name] = `${pixels}px`;
    });
  }
}

// The outermost table with several rows, as an author may wrap all the rows in an environment.
// A row with nothing in it comes of a needless line break.
function rowsOf(math) {
  const isRow = (child) => /m(labeled)?tr$/.test(child.dataset.mmlNode ?? child.localName);
  const tables = [...(math?.querySelectorAll("mjx-itable, [data-mml-node=mtable]") ?? [])];
  const rowsIn = (table) =>
    [...table.children].filter((row) => isRow(row) && row.querySelector("mjx-c, [data-c]"));
  return tables.map(rowsIn).find((rows) => rows.length > 1) ?? [];
}

document.addEventListener("DOMContentLoaded", () => {
  customElements.define("ptxcheck-badge", Badge);
  customElements.define("ptxcheck-display", Display);
});
