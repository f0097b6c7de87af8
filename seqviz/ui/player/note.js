// A note on the page: its caption, and its formula with every slot filled in as plain text.

const ZOOMS = [1.36, 1.24, 1.12, 1, 0.92];

class NotePanel {
  constructor(scene) {
    this.scene = scene;
    this.templates = [];
    this.zoom = ZOOMS[0];
    this.root = element("section", "sv-note");
    this.root.tabIndex = 0;
    this.caption = element("p", "sv-caption", this.root);
    this.caption.setAttribute("aria-live", "polite");
    this.formula = element("div", "sv-formula", this.root);
    this.footer = element("div", "sv-footer", this.root);
  }

  // `read(mark)` gives a mark's look as the note should see it.
  show([caption, lines], read, footer) {
    const blocks = [];
    for (const [formula, slots, style] of lines) {
      const line = this.template(formula).cloneNode(true);
      line.className = `sv-line ${style}`;
      line.querySelectorAll(".sv-slot").forEach((node, n) => this.fill(node, slots[n], read));
      if (!style.startsWith("row")) blocks.push(line);
      else {
        if (!blocks.at(-1)?.matches(".sv-rows")) blocks.push(element("div", "sv-rows"));
        blocks.at(-1).append(line);
      }
    }
    write(this.caption, caption, this.scene);
    this.formula.replaceChildren(...blocks);
    this.footer.textContent = footer;
    return this.shrinkToFit();
  }

  // The largest type, up to `this.zoom`, in which the note needs no scrolling.
  shrinkToFit() {
    const { root } = this;
    for (const zoom of ZOOMS.filter((candidate) => candidate <= this.zoom)) {
      root.style.setProperty("--zoom", zoom);
      if (root.scrollHeight <= root.clientHeight && root.scrollWidth <= root.clientWidth) return zoom;
    }
    return ZOOMS.at(-1);
  }

  fill(node, slot, read) {
    const [mark, text, tone] = typeof slot === "string" ? [null, slot, null] : slot;
    node.textContent = text ?? read(mark).text ?? "?";
    if (mark) node.dataset.term = mark;
    if (tone === null) return;
    node.classList.add("sv-label");
    setTone(node, tone, this.scene);
  }

  // The markup is MathML made from seqviz's own LaTeX. It never holds a user's text.
  template(formula) {
    if (!this.templates[formula]) {
      const line = element("div");
      for (const piece of this.scene.formulas[formula]) element("span", "", line).innerHTML = piece;
      this.templates[formula] = line;
    }
    return this.templates[formula];
  }
}
