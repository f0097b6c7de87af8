// One scene, drawn: its panels and its note, showing one step and one explanation at a time.

class Stage {
  static async draw(Plotly, scene, recolour) {
    const stage = new Stage(scene);
    const register = (mark, node, panel) => stage.register(mark, node, panel);
    for (const [name, spec] of Object.entries(scene.panels)) {
      const panel = new (spec.kind === "table" ? TablePanel : PicturePanel)(name, spec.title);
      if (spec.kind === "table") panel.draw(scene, spec, register);
      else await panel.draw(Plotly, recolour(spec), register);
      stage.panels.push(panel);
      stage.root.append(panel.root);
    }
    stage.root.children[0].after(stage.note.root); // on a phone, right under the first picture
    return stage;
  }

  constructor(scene) {
    this.scene = scene;
    this.timeline = new Timeline(scene);
    this.note = new NotePanel(scene);
    this.root = element("div", "sv-stage");
    this.root.style.setProperty("--grid", scene.grid);
    this.panels = [];
    this.nodes = new Map(); // mark -> every node that shows it
    this.lit = [];
    this.masked = []; // marks that show "?" for now
    this.step = null;
  }

  register(mark, node, panel) {
    node.dataset.mark = mark;
    if (!this.nodes.has(mark)) this.nodes.set(mark, []);
    this.nodes.get(mark).push(node);
    if (!panel.shapes.has(mark)) panel.shapes.set(mark, node);
  }

  // Call before the stage is on the page, so that the browser styles it once. Tables get their
  // last values for now, to be sized with those in.
  prepare(step) {
    const last = this.scene.steps.length - 1;
    for (const [mark, nodes] of this.nodes) {
      for (const node of nodes) this.dress(node, this.timeline.look(mark, node.matches(".sv-entry") ? last : step));
    }
  }

  // Call once it is on the page.
  settle() {
    this.fit();
    for (const panel of this.panels) panel.measure?.();
  }

  fit() {
    for (const panel of this.panels) panel.fit();
    for (const panel of this.panels) panel.markScrolling();
    // One size of type for the steps, judged from a few of them, so that it does not jump about.
    const { steps, notes } = this.scene;
    this.note.zoom = ZOOMS[0];
    for (const share of [0, 0.3, 0.5, 0.7, 1]) {
      const step = Math.round(share * (steps.length - 1));
      const zoom = this.note.show(notes[steps[step][0]], (mark) => this.timeline.look(mark, step), "");
      this.note.zoom = Math.max(zoom, 1);
    }
  }

  goTo(step) {
    for (const mark of [...this.timeline.between(this.step, step), ...this.masked.splice(0)]) {
      const look = this.timeline.look(mark, step);
      if (look.ends && !this.nodes.has(mark)) this.addLine(mark, look);
      for (const node of this.nodes.get(mark) ?? []) this.dress(node, look);
    }
    this.step = step;
  }

  dress(node, { style = "", level = 0, text = "", ends }) {
    const { classList, dataset } = node;
    if (classList.contains("sv-link") && !ends) style = "gone";
    if (dataset.style !== style) dataset.style = style;
    if (node.level !== level) node.style.setProperty("--level", (node.level = level));
    if (node.shown === text) return;
    node.shown = text;
    if (classList.contains("sv-entry")) write(node, text, this.scene);
    else if (classList.contains("sv-value") || classList.contains("sv-number")) node.textContent = text;
  }

  addLine(mark, { ends, style }) {
    const [panel, line] = this.line(...ends, style, "lasting");
    if (line) this.register(mark, line, panel);
  }

  line(start, end, style, layer) {
    const panel = this.panels.find(({ places }) => places?.has(start) && places.has(end));
    if (!panel) return [];
    const line = svgElement("path", panel[layer]);
    line.setAttribute("d", panel.route(start, end, style === "pointer"));
    line.classList.add("sv-link");
    line.dataset.style = style;
    return [panel, line];
  }

  explains(mark) {
    return this.timeline.look(mark, this.step).note !== undefined;
  }

  // Show a mark's note, or with no mark the step's own. Panels scroll to it, except `still`.
  explain(mark, footer, still) {
    const look = mark ? this.timeline.look(mark, this.step) : null;
    const note = this.scene.notes[look?.note ?? this.scene.steps[this.step][0]];
    // A value is explained by its inputs as they stood when it was computed.
    const when = look && look.since >= 0 ? look.since : this.step;
    const read = (input) => this.timeline.look(input, when);
    const current = (input) => read(input).since === this.timeline.look(input, this.step).since;

    const [, lines, focus, lit, links] = note;
    const winnersFirst = lines.toSorted((a, b) => b[2].endsWith("win") - a[2].endsWith("win"));
    const terms = winnersFirst.flatMap(([, slots]) => slots.filter(Array.isArray).map(([m]) => m));
    const inputs = [...terms.filter(Boolean), ...lit];
    const stale = inputs.some((input) => !current(input));
    const earlier = stale ? this.scene.words.earlier.replace("{step}", when + 1) : "";
    this.light(focus, inputs.filter(current), links); // before the note, which lays the page out
    this.note.show(note, read, [earlier, footer].filter(Boolean).join(" "));

    for (const panel of this.panels) {
      const target = [...focus, ...inputs].find((candidate) => panel.shapes.has(candidate));
      if (target && !panel.root.contains(still)) panel.follow(target);
    }
  }

  hasQuestion() {
    const [, lines, focus] = this.scene.notes[this.scene.steps[this.step + 1][0]];
    return focus.length > 0 || lines.some(([, slots]) => slots.length);
  }

  // The next step's formula over this step's picture. Hidden: whatever that step computes, each
  // line's result, the winner, and the caption, which often says it.
  ask() {
    const next = this.step + 1;
    const [, lines, focus] = this.scene.notes[this.scene.steps[next][0]];
    const read = (mark) => this.timeline.look(mark, next);
    const isNew = (mark) => focus.includes(mark) || read(mark).since === next;
    const equations = lines.filter(([formula]) => this.scene.formulas[formula].join().includes("&#x0003D;"));
    const results = equations.map(([, slots]) => slots.at(-1)); // a later line may use one again
    const isAnswer = (slot) => results.includes(slot) || (Array.isArray(slot) && slot[0] && isNew(slot[0]));
    const hidden = lines.map(([formula, slots, style]) => [
      formula,
      slots.map((slot) => (isAnswer(slot) ? "?" : slot)),
      style.replace(" win", ""),
    ]);
    this.note.show([this.scene.words.question, hidden], read, this.scene.words.reveal);
    const inputs = hidden.flatMap(([, slots]) => slots.filter(Array.isArray).map(([mark]) => mark));
    const place = focus.length === 1 ? focus : []; // several cells would trace the answer
    this.light(place, inputs.filter(Boolean), []);
    this.masked = [...place];
    for (const node of place.flatMap((mark) => this.nodes.get(mark) ?? [])) {
      if (node.matches(".sv-value, .sv-number, .sv-entry")) node.textContent = node.shown = "?";
      else if (node.dataset.style === "pending" && !node.matches(".sv-cell, .sv-tile")) delete node.dataset.lit;
    }
    for (const panel of this.panels) if (panel.shapes.has(place[0])) panel.follow(place[0]);
  }

  light(focus, inputs, links) {
    for (const node of this.lit) delete node.dataset.lit;
    this.lit = [];
    for (const [marks, kind] of [[inputs, "input"], [focus, "focus"]]) {
      for (const node of marks.flatMap((mark) => this.nodes.get(mark) ?? [])) {
        node.dataset.lit = kind;
        this.lit.push(node);
      }
    }
    for (const panel of this.panels) panel.passing?.replaceChildren();
    for (const [start, end, style, level] of links) {
      this.line(start, end, style, "passing")[1]?.style.setProperty("--level", level);
    }
  }

  // Single out the mark behind one term of the formula.
  single(mark) {
    for (const node of this.nodes.get(this.singled) ?? []) node.classList.remove("sv-singled");
    for (const node of this.nodes.get(mark) ?? []) node.classList.add("sv-singled");
    for (const panel of this.panels) if (panel.shapes.has(mark)) panel.follow(mark);
    this.singled = mark;
  }
}
