// The controls: buttons, scrubber, speed, keys and pointer. Nothing here calls the server.

const ICONS = {
  first: "M5 5h2.5v14H5zM19 5v14L8.5 12z",
  back: "M15.5 4.5 8 12l7.5 7.5 1.9-1.9L11.8 12l5.6-5.6z",
  play: "M8 5v14l11-7z",
  pause: "M7 5h3.5v14H7zM13.5 5H17v14h-3.5z",
  next: "M8.5 4.5 16 12l-7.5 7.5-1.9-1.9L12.2 12 6.6 6.4z",
  last: "M16.5 5H19v14h-2.5zM5 5v14l10.5-7z",
  ask: "M6.5 9a5.5 5.5 0 1 1 8.2 4.8c-1 .6-1.3 1-1.3 2.2h-2.8c0-2.4.9-3.7 2.7-4.7A2.7 2.7 0 1 0 9.3 9zM10.5 18h3v3h-3z",
  controls: "M3 7h18v2H3zM3 15h18v2H3zM7 4.5h3v7H7zM14 12.5h3v7h-3z",
  take: "M10.8 3h2.4v9l3.2-3.2L18 10.5l-6 6-6-6 1.6-1.7 3.2 3.2zM4 18.5h16V21H4z",
  present: "M3 4h7v2.4H5.4V10H3zM14 4h7v6h-2.4V6.4H14zM3 14h2.4v3.6H10V20H3zM18.6 14H21v6h-7v-2.4h4.6z",
};
const SPEEDS = [0.5, 1, 2, 4, 16];
const STEP_MILLISECONDS = 1400;

class Player {
  constructor(parent) {
    this.root = element("div", "sv-player", parent);
    this.root.dataset.seqvizPlayer = "";
    this.root.tabIndex = 0;
    this.root.player = this;
    this.root.setAttribute("role", "group");
    this.slot = element("div", "sv-stage", this.root);
    this.buildControls(element("div", "sv-controls", this.root));
    this.listen();
    this.resizing = new ResizeObserver(() => this.refit());
    this.resizing.observe(this.root);
  }

  buildControls(bar) {
    this.buttons = {};
    const add = (action) => {
      const button = (this.buttons[action] = element("button", "", bar));
      button.dataset.action = action;
      const icon = svgElement("svg", button);
      icon.setAttribute("viewBox", "0 0 24 24");
      svgElement("path", icon).setAttribute("d", ICONS[action]);
      button.onclick = (event) => {
        this.act(action);
        if (event.detail) this.root.focus({ preventScroll: true }); // so that Space means play
      };
    };
    ["first", "back", "play", "next", "last"].forEach(add);
    this.scrubber = Object.assign(element("input", "", bar), { type: "range", min: 0 });
    this.scrubber.oninput = () => this.jump(this.scrubber.valueAsNumber);
    this.counter = element("span", "sv-counter", bar);
    this.speed = element("select", "", bar);
    for (const speed of SPEEDS) this.speed.add(new Option(`${speed}×`, speed, false, speed === 1));
    this.speed.onchange = () => this.play(this.playing);
    ["ask", "controls", "take"].forEach(add);
    this.menu = Object.assign(element("div", "sv-menu", bar), { hidden: true });
    add("present");
  }

  listen() {
    const { root } = this;
    const markAt = ({ target }) => {
      const mark = target.closest("[data-mark]")?.dataset.mark;
      return mark && this.stage.explains(mark) ? mark : null;
    };
    root.onkeydown = (event) => {
      const [action, direction] = [KEYS[event.key], event.shiftKey && DIRECTIONS[event.key]];
      const native = event.target.matches([" ", "Enter"].includes(event.key) ? "button, select" : "select");
      const clicking = event.key === "Enter" && this.cursor?.isConnected;
      if (!this.stage || !(action || clicking) || native || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      if (clicking) this.cursor.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      else if (direction) this.moveCursor(direction);
      else this.act(action);
    };
    // Not pointerover: a picture that scrolls under a resting pointer must not steal the step.
    root.onpointermove = (event) => {
      if (!this.stage) return;
      const term = event.target.closest("[data-term]")?.dataset.term;
      if (term !== this.stage.singled) this.stage.single(term);
      // A finger's events all go to where it first touched, so ask what is under it now.
      const target = document.elementFromPoint(event.clientX, event.clientY) ?? event.target;
      const mark = markAt({ target });
      if (event.buttons && mark && mark !== this.pointed) {
        this.dragged = true;
        this.hold(mark, target);
      }
      this.point(mark, target);
    };
    root.onpointerdown = () => (this.dragged = false);
    root.onpointerleave = () => this.point(null);
    root.onclick = (event) => {
      if (!this.stage || (this.dragged && event.isTrusted) || event.target.closest(".sv-controls")) return;
      this.showMenu(false);
      const picked = event.target.closest("[data-mark]")?.dataset.mark;
      if (this.scene.picks.includes(picked)) return this.onPick(picked);
      const term = event.target.closest("[data-term]")?.dataset.term;
      if (event.target.closest(".sv-note") && !(term && this.stage.explains(term))) return;
      const mark = term ?? markAt(event);
      this.hold(mark === this.held && !term && event.isTrusted ? null : mark, term ? null : event.target);
    };
  }

  // Draw a scene beside the page, then swap it in at `place.step`, which follows the reader.
  async load(Plotly, scene, dark, place) {
    const ticket = (this.ticket = Symbol());
    const swaps = new Map(Object.values(scene.palette).map((pair) => [pair[0], pair[+dark]]));
    const swap = (value) => (Array.isArray(value) ? value.map(swap) : (swaps.get(value) ?? value));
    const recolour = (spec) =>
      JSON.parse(JSON.stringify(spec), (key, value) => (/color(scale)?$/.test(key) ? swap(value) : value));
    const stage = await Stage.draw(Plotly, scene, recolour);
    if (ticket !== this.ticket) return;

    for (const [name, pair] of Object.entries(scene.palette)) {
      this.root.style.setProperty(`--${name}`, pair[+dark]);
    }
    if (place !== this.place) this.playing = this.held = null;
    const pointing = place === this.place && this.cursor?.dataset.mark;
    this.showMenu(false);
    Object.assign(this, { scene, stage, place, last: scene.steps.length - 1 });
    this.name(scene);
    stage.prepare(place.step);
    this.slot.replaceWith(stage.root);
    this.slot = stage.root;
    stage.settle();
    this.show(place.step, place.held || this.held);
    delete place.held;
    this.play(this.playing);
    this.setCursor(stage.nodes.get(pointing)?.[0]);
  }

  name({ words, language }) {
    if (this.root.lang !== language) this.root.lang = language;
    this.root.ariaLabel = words.player;
    this.scrubber.ariaLabel = words.step;
    this.speed.ariaLabel = this.speed.title = words.speed;
    for (const [action, button] of Object.entries(this.buttons)) {
      button.ariaLabel = button.title = words[action];
    }
  }

  act(action) {
    if (!this.stage) return;
    const { step } = this.stage;
    const busy = this.held || this.cursor || this.asked || !this.menu.hidden;
    const turn = (by) => isPresenting() && announce("turn", by);
    const actions = {
      first: () => this.jump(0),
      last: () => this.jump(this.last),
      back: () => (this.asked ? this.jump(step) : step > 0 ? this.jump(step - 1) : turn(-1)),
      next: () => {
        if (step === this.last) turn(1);
        else if (window.seqvizAsking && !this.asked && this.stage.hasQuestion()) this.ask();
        else this.jump(step + 1);
      },
      play: () => {
        if (!this.playing && step === this.last) this.show(0);
        this.play(!this.playing);
      },
      release: () => (busy || !isPresenting() ? this.jump(step) : present(false)),
      ask: () => {
        window.seqvizAsking = !window.seqvizAsking;
        this.jump(step);
      },
      take: () => this.showMenu(this.menu.hidden),
      present: () => present(!isPresenting()),
      controls: () => isPresenting() && document.body.classList.toggle("sv-with-controls"),
    };
    actions[action]();
  }

  // Show the next step's formula with its answer hidden. The next press reveals it.
  ask() {
    this.jump(this.stage.step);
    this.asked = true;
    this.root.dataset.asking = "";
    this.explain();
  }

  showMenu(open) {
    if (open) fillMenu(this.menu, this.stage, Boolean(this.onPick));
    this.menu.hidden = !open;
    this.buttons.take.ariaExpanded = open;
  }

  moveCursor(direction) {
    const nodes = reachable(this.stage, this.scene.picks);
    const start = nodes.find((node) => node.dataset.lit === "focus") ?? nodes[0];
    const node = this.cursor?.isConnected ? nearest(nodes, this.cursor, direction) : start;
    const { mark, term } = node?.dataset ?? {};
    if (mark && this.stage.explains(mark)) this.hold(mark);
    this.stage.single(term ?? mark);
    this.setCursor(node);
  }

  setCursor(node) {
    this.cursor?.classList.remove("sv-cursor");
    this.cursor = node;
    node?.classList.add("sv-cursor");
  }

  jump(step) {
    this.play(false);
    this.showMenu(false);
    if (this.cursor) this.stage.single(null);
    this.setCursor(null);
    this.show(step);
  }

  show(wanted, held = null) {
    const step = Math.max(0, Math.min(wanted, this.last));
    this.stage.goTo(step);
    this.held = held && this.stage.explains(held) ? held : null;
    this.pointed = this.asked = null;
    delete this.root.dataset.asking;
    this.buttons.ask.ariaPressed = Boolean(window.seqvizAsking);
    this.place.step = step;
    Object.assign(this.scrubber, { max: this.last, value: step });
    this.counter.textContent = `${step + 1} / ${this.last + 1}`;
    for (const action of ["first", "back"]) this.buttons[action].ariaDisabled = step === 0;
    for (const action of ["next", "last"]) this.buttons[action].ariaDisabled = step === this.last;
    Object.assign(this.root.dataset, { step, steps: this.last + 1 });
    this.explain();
    announce("moved");
  }

  play(playing) {
    clearTimeout(this.timer);
    this.playing = playing && (this.looping || this.stage.step < this.last);
    const action = this.playing ? "pause" : "play";
    const button = this.buttons.play;
    button.querySelector("path").setAttribute("d", ICONS[action]);
    button.ariaLabel = button.title = this.scene.words[action];
    this.stage.note.caption.ariaLive = this.playing ? "off" : "polite";
    if (!this.playing) return;
    this.timer = setTimeout(() => {
      if (!this.pointed) this.show((this.stage.step + 1) % (this.last + 1));
      this.play(true);
    }, STEP_MILLISECONDS / this.speed.value);
  }

  hold(mark, still) {
    this.held = mark;
    this.play(false);
    this.explain(still);
    announce("moved");
  }

  point(mark, target) {
    if (!this.stage || mark === this.pointed) return;
    this.pointed = mark;
    if (!this.held) this.explain(target ?? this.pointedAt);
    this.pointedAt = target;
  }

  explain(still) {
    const { words } = this.scene;
    if (this.asked) return this.stage.ask();
    const footer = this.held ? words.held : this.pointed ? words.pointed : "";
    this.stage.explain(this.held ?? this.pointed, footer, still);
  }

  refit() {
    if (!this.stage) return;
    this.stage.fit();
    this.explain();
  }

  stop() {
    clearTimeout(this.timer);
    this.resizing.disconnect();
    this.ticket = null;
  }
}
