// Typesets each formula as it comes into view: a book's report holds thousands.

window.MathJax = {
  loader: { load: ["ui/safe"] },
  // The notes may be a stranger's, so their formulas and macros make no link, class or style.
  options: {
    safeOptions: { allow: { URLs: "none", classes: "none", cssIDs: "none", styles: "none" } },
  },
  tex: {
    macros: { amp: "&", lt: "<", gt: ">" },
    formatError: (jax, error) => {
      throw error;
    },
  },
  output: { displayAlign: "left", displayIndent: "0.5em" },
  startup: {
    typeset: false,
    pageReady: () => MathJax.startup.defaultPageReady().then(watchFormulas),
  },
};

let queue = Promise.resolve();
let documentInForce = null;

function watchFormulas() {
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (!isIntersecting) continue;
        watcher.unobserve(target);
        queue = queue.then(() => typeset(target));
      }
    },
    { rootMargin: "200% 0px" },
  );
  document.querySelectorAll(".latex").forEach((formula) => watcher.observe(formula));
}

async function typeset(formula) {
  await useMacrosOf(formula.closest("article"));
  const isDisplay = formula.localName === "div";
  const latex = formula.textContent;
  const rows = `\\begin{align*}${latex}\n\\end{align*}`;
  const typeset = await convert(isDisplay ? rows : latex, isDisplay);
  if (typeset) {
    formula.replaceChildren(typeset);
    MathJax.startup.document.reset();
    MathJax.startup.document.updateDocument();
  }
  formula.classList.remove("latex");
}

async function useMacrosOf(article) {
  if (article === documentInForce) return;
  documentInForce = article;
  for (const macros of article.querySelectorAll(".macros")) await convert(macros.textContent);
}

// What MathJax cannot read stays on the page as LaTeX.
function convert(latex, display = false) {
  return MathJax.tex2chtmlPromise(latex, { display }).catch(() => null);
}
