// Keeps the address in step with the scene, copies it, and carries the player's requests to the server.

const desk = (window.seqvizDesk ??= { present: 0 });
const TURN_MILLISECONDS = 4000; // a turn is on its way: a second press must not skip a scene

function currentAddress() {
  const query = new URLSearchParams(desk.query);
  if (playerOnPage()?.stage.step) query.set("step", playerOnPage().stage.step + 1);
  if (playerOnPage()?.held) query.set("mark", playerOnPage().held);
  return `${location.origin}${location.pathname}?${query}`;
}

// Replacing, so that Back still goes to the scene before. Browsers limit how often, so wait a moment.
// If the address has changed since, the reader is on the way elsewhere, and our query is stale.
function writeAddress() {
  clearTimeout(desk.writing);
  desk.writing = setTimeout(() => {
    if (location.href !== desk.href) return;
    history.replaceState(history.state, "", currentAddress() + (isPresenting() ? "&present=1" : ""));
    desk.href = location.href;
  }, 120);
}

function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Over plain HTTP, as in a classroom, there is only the older way.
  const box = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text }));
  box.select();
  document.execCommand("copy");
  box.remove();
}

export default function mount({ data, parentElement, setTriggerValue }) {
  const { query, whole, words, progress, present: order, file } = JSON.parse(new TextDecoder().decode(data));
  if (query !== desk.query) desk.turned = 0;
  Object.assign(desk, { query, href: location.href });
  writeAddress();
  if (order > desk.present) present(true);
  desk.present = order;
  if (file && file[2] !== desk.saved) save(file[0], new Blob([Uint8Array.from(atob(file[1]), (c) => c.charCodeAt(0))]));
  desk.saved = file?.[2] ?? desk.saved;

  const part = (tag, name, parent) =>
    parent.querySelector(`.${name}`) ?? parent.appendChild(Object.assign(document.createElement(tag), { className: name }));
  const button = part("button", "sv-copy", parentElement);
  const status = part("p", "sv-copy-status", parentElement);
  part("p", "sv-progress", document.body).textContent = progress;
  button.textContent = whole ? words.copy : words.save;
  Object.assign(status, { role: "status", textContent: whole ? "" : words.too_large });
  button.onclick = async () => {
    if (!whole) return announce("want", { kind: "scene", step: playerOnPage()?.stage.step ?? 0 });
    await copy(currentAddress());
    button.focus();
    status.textContent = words.copied;
  };

  desk.listening?.abort();
  const { signal } = (desk.listening = new AbortController());
  const on = (what, act) => document.addEventListener(`seqviz-${what}`, ({ detail }) => act(detail), { signal });
  on("moved", () => {
    if (whole) status.textContent = "";
    writeAddress();
  });
  on("want", (wanted) => setTriggerValue("wanted", wanted));
  on("turn", (by) => {
    if (desk.turned * by > 0 && Date.now() - Math.abs(desk.turned) < TURN_MILLISECONDS) return;
    desk.turned = by * Date.now();
    setTriggerValue("turned", by);
  });
}
