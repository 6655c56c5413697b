"use strict";

const GRID = Array.from({ length: 1001 }, (_, step) => step / 1000);
const EARLIER_RUNS = 4;

const element = (id) => document.getElementById(id);
const theta = element("theta");
const count = element("count");
const curve = element("curve");
const earlier = element("earlier");

let tails = 0;
let heads = 0;

// A side that never came up contributes nothing, even where its probability is zero.
function logLikelihood(p) {
  return (tails && tails * Math.log(p)) + (heads && heads * Math.log(1 - p));
}

// Subtracting logarithms keeps a long run from underflowing.
function relativeLikelihood(p) {
  return Math.exp(logLikelihood(p) - logLikelihood(tails / (tails + heads)));
}

function summary() {
  const flips = tails + heads;
  if (flips === 0) return "No flips yet, so every value of θ has the same likelihood.";
  const plausible = GRID.filter((p) => relativeLikelihood(p) >= 1 / 8);
  return (
    `Tails: ${tails} of ${flips}. The MLE is ${(tails / flips).toFixed(2)}. ` +
    `Values from ${plausible[0].toFixed(2)} to ${plausible.at(-1).toFixed(2)} ` +
    "have at least an eighth of its likelihood."
  );
}

function draw() {
  element("theta-value").textContent = theta.valueAsNumber.toFixed(2);
  element("count-value").textContent = count.value;
  element("truth").setAttribute("x1", theta.value);
  element("truth").setAttribute("x2", theta.value);
  curve.setAttribute("points", GRID.map((p) => `${p},${relativeLikelihood(p).toFixed(4)}`).join(" "));
  // Writing the same sentence again would make a screen reader repeat it.
  const sentence = summary();
  if (element("summary").textContent !== sentence) element("summary").textContent = sentence;
}

function flip(times) {
  for (let done = 0; done < times; done++) {
    if (Math.random() < theta.valueAsNumber) tails++;
    else heads++;
  }
  draw();
}

function newRun() {
  if (tails + heads > 0) {
    const trace = curve.cloneNode();
    trace.removeAttribute("id");
    earlier.replaceChildren(...[...earlier.children, trace].slice(-EARLIER_RUNS));
  }
  tails = heads = 0;
  flip(count.valueAsNumber);
}

// The flips so far say nothing about a different coin.
function newCoin() {
  tails = heads = 0;
  earlier.replaceChildren();
  draw();
}

// PreTeXt passes its dark mode on to frames, but misses one that is still loading.
if (window.frameElement?.closest(".dark-mode")) document.documentElement.classList.add("dark-mode");

theta.addEventListener("input", newCoin);
count.addEventListener("input", draw);
element("flip").addEventListener("click", newRun);
element("flip-once").addEventListener("click", () => flip(1));
draw();
