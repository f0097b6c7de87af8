// Runs before every page of the browser benchmark. Times end after the frame has been painted.

// Gives up once the server has been idle for `patience` milliseconds, or after two minutes in all.
const painted = (isReady, patience = 30_000) => new Promise((resolve) => {
  const began = performance.now();
  let busy = began;
  const frame = () => requestAnimationFrame(() => {
    if (document.querySelector(".st-key-cancel")) window.waitedOnTraining = true;
    const now = performance.now();
    if (document.querySelector("[data-test-script-state=running]")) busy = now;
    if (!isReady()) return now > Math.min(busy + patience, began + 120_000) ? resolve(null) : frame();
    const afterPaint = new MessageChannel();
    afterPaint.port1.onmessage = () => resolve(performance.now());
    afterPaint.port2.postMessage(0);
  });
  frame();
});

const textOf = (node) => node?.textContent ?? "";
const sliderTurn = () => textOf(document.querySelector("[data-testid=stText]")).split(" ", 2);

// For each kind of action, what it changes.
const WATCHED = {
  step: () => document.querySelector("[data-seqviz-player]").dataset.step,
  edit: () => document.querySelector(".sv-stage"),
  slider: () => { // its turn, once every figure or table shows that
    const [turn, figures] = sliderTurn();
    const titles = [...document.querySelectorAll(".gtitle, tr:first-child td")];
    const drawn = titles.filter((title) => textOf(title) === `turn ${turn}`);
    return drawn.length === +figures ? turn : null;
  },
};

// From the last key or click, by the event's own time stamp, to the change. Null if none comes.
window.startTiming = (kind, patience) => {
  const [before, listening] = [WATCHED[kind](), new AbortController()];
  let start;
  for (const type of ["keydown", "pointerup"]) {
    const options = { capture: true, signal: listening.signal };
    addEventListener(type, (event) => (start = event.timeStamp), options);
  }
  window.timing = painted(() => ![before, null].includes(WATCHED[kind]()), patience).then((end) => {
    listening.abort();
    return end && (end - start) / 1000;
  });
};

const OPENED = "[data-step], .sv-question, .st-key-glossary table, [data-testid=stText]";
window.opening = painted(() => document.querySelector(OPENED));

// Keep the scene that the player reads, so that the slider design can draw the same one.
const parse = JSON.parse;
JSON.parse = (...parts) => {
  const parsed = parse(...parts);
  if (parsed?.scene?.steps) window.lastScene = parsed.scene;
  return parsed;
};
