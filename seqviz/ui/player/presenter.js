// Presenter mode: a class on the body, and keys that need no focus. It outlives scenes and pages.

const KEYS = {
  ArrowLeft: "back", ArrowUp: "back", PageUp: "back",
  ArrowRight: "next", ArrowDown: "next", PageDown: "next",
  Home: "first", End: "last", " ": "play", Escape: "release",
  a: "ask", p: "present", c: "controls",
};

const isPresenting = () => document.body.classList.contains("sv-presenting");
const announce = (what, detail) => document.dispatchEvent(new CustomEvent(`seqviz-${what}`, { detail }));
const playerOnPage = () => document.querySelector("[data-seqviz-player][data-step]")?.player;

function present(on) {
  document.body.classList.toggle("sv-presenting", on);
  playerOnPage()?.root.scrollIntoView({ block: "end" });
  announce("moved");
}

function onKeyAnywhere(event) {
  const clicker = event.key.startsWith("Page");
  const busy = event.target.closest(clicker ? "textarea" : "input, textarea, select, button, a, [role], [data-seqviz-player]");
  const action = KEYS[event.key];
  if (!isPresenting() || !action || busy || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  event.stopPropagation();
  if (playerOnPage()) playerOnPage().act(action);
  else if (action === "next" || action === "back") announce("turn", action === "next" ? 1 : -1);
  else if (action === "release" || action === "present") present(false);
}

if (!window.seqvizPresenter) {
  window.seqvizPresenter = true;
  document.addEventListener("keydown", onKeyAnywhere, { capture: true });
  if (new URLSearchParams(location.search).has("present")) present(true);
}
