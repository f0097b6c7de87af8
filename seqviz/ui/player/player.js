// The controls: buttons, scrubber, speed, keys and pointer. Nothing here calls the server.

const ICONS = {
  first: "M5 5h2.5v14H5zM19 5v14L8.5 12z",
  back: "M15.5 4.5 8 12l7.5 7.5 1.9-1.9L11.8 12l5.6-5.6z",
  play: "M8 5v14l11-7z",
  pause: "M7 5h3.5v14H7zM13.5 5H17v14h-3.5z",
  next: "M8.5 4.5 16 12l-7.5 7.5-1.9-1.9L12.2 12 6.6 6.4z",
  last: "M16.5 5H19v14h-2.5zM5 5v14l10.5-7z",
};
const KEYS = {
  ArrowLeft: "back", ArrowUp: "back", PageUp: "back",
  ArrowRight: "next", ArrowDown: "next", PageDown: "next",
  Home: "first", End: "last", " ": "play", Escape: "release",
};
const SPEEDS = [0.5, 1, 2, 4, 16];
const STEP_MILLISECONDS = 1400;

class Player {
  constructor(parent) {
    this.root = element("div", "sv-player", parent);
    this.root.dataset.seqvizPlayer = "";
    this.root.tabIndex = 0;
    this.root.setAttribute("role", "group");
    this.slot = element("div", "sv-stage", this.root);
    this.buildControls(element("div", "sv-controls", this.root));
    this.listen();
    this.resizing = new ResizeObserver(() => this.refit());
    this.resizing.observe(this.root);
  }

  buildControls(bar) {
    this.buttons = {};
    for (const action of ["first", "back", "play", "next", "last"]) {
      const button = (this.buttons[action] = element("button", "", bar));
      button.dataset.action = action;
      const icon = svgElement("svg", button);
      icon.setAttribute("viewBox", "0 0 24 24");
      svgElement("path", icon).setAttribute("d", ICONS[action]);
      button.onclick = (event) => {
        this.act(action);
        if (event.detail) this.root.focus({ preventScroll: true }); // so that Space means play
      };
    }
    this.scrubber = Object.assign(element("input", "", bar), { type: "range", min: 0 });
    this.scrubber.oninput = () => this.jump(this.scrubber.valueAsNumber);
    this.counter = element("span", "sv-counter", bar);
    this.speed = element("select", "", bar);
    for (const speed of SPEEDS) this.speed.add(new Option(`${speed}×`, speed, false, speed === 1));
    this.speed.onchange = () => this.play(this.playing);
  }

  listen() {
    const { root } = this;
    const markAt = ({ target }) => {
      const mark = target.closest("[data-mark]")?.dataset.mark;
      return mark && this.stage.explains(mark) ? mark : null;
    };
    root.onkeydown = (event) => {
      const action = KEYS[event.key];
      const native = event.target.matches(event.key === " " ? "button, select" : "select");
      if (!action || native || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      this.act(action);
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
      if (!this.stage || this.dragged || event.target.closest(".sv-controls")) return;
      const picked = event.target.closest("[data-mark]")?.dataset.mark;
      if (this.scene.picks.includes(picked)) return this.onPick(picked);
      const term = event.target.closest("[data-term]")?.dataset.term;
      if (event.target.closest(".sv-note") && !(term && this.stage.explains(term))) return;
      const mark = term ?? markAt(event);
      this.hold(mark === this.held && !term ? null : mark, term ? null : event.target);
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
    Object.assign(this, { scene, stage, place, last: scene.steps.length - 1 });
    this.slot.replaceWith(stage.root);
    this.slot = stage.root;
    stage.settle();
    this.name(scene);
    this.show(place.step, this.held);
    this.play(this.playing);
  }

  name({ words, language }) {
    this.root.lang = language;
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
    if (action === "play") {
      if (!this.playing && step === this.last) this.show(0);
      this.play(!this.playing);
    } else this.jump({ first: 0, back: step - 1, next: step + 1, last: this.last, release: step }[action]);
  }

  jump(step) {
    this.play(false);
    this.show(step);
  }

  show(wanted, held = null) {
    const step = Math.max(0, Math.min(wanted, this.last));
    this.stage.goTo(step);
    this.held = held && this.stage.explains(held) ? held : null;
    this.pointed = null;
    this.explain();
    this.place.step = step;
    Object.assign(this.scrubber, { max: this.last, value: step });
    this.counter.textContent = `${step + 1} / ${this.last + 1}`;
    for (const action of ["first", "back"]) this.buttons[action].ariaDisabled = step === 0;
    for (const action of ["next", "last"]) this.buttons[action].ariaDisabled = step === this.last;
    Object.assign(this.root.dataset, { step, steps: this.last + 1 });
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
  }

  point(mark, target) {
    if (!this.stage || mark === this.pointed) return;
    this.pointed = mark;
    if (!this.held) this.explain(target ?? this.pointedAt);
    this.pointedAt = target;
  }

  explain(still) {
    const { words } = this.scene;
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
