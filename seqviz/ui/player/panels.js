// Panels are drawn once. After that, a step only changes the text and classes of their marks.

const SVG = "http://www.w3.org/2000/svg";
const SMALLEST_SCALE = 0.82; // below this a picture scrolls instead of shrinking
const KEPT_DRAWINGS = 8;
const [PHONE, SMALLEST_ON_A_PHONE] = ["(max-width: 820px)", 0.56];

function element(tag, className, parent, text) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  if (text !== undefined) node.textContent = text;
  parent?.append(node);
  return node;
}

function svgElement(tag, parent) {
  return parent.appendChild(document.createElementNS(SVG, tag));
}

function setTone(node, tone, scene) {
  node.style.setProperty("--tone", `var(--tone-${tone % scene.tones})`);
}

// Plain text, in which labels that scene.py's chip() has marked get their colour.
function write(node, text, scene) {
  node.replaceChildren();
  const parts = text.split(/\uE000(\d+)\uE001(.*?)\uE002/);
  for (let n = 0; n < parts.length; n += 3) {
    node.append(parts[n]);
    if (parts[n + 1]) setTone(element("b", "sv-label", node, parts[n + 2]), parts[n + 1], scene);
  }
}

// The only code that depends on how Plotly builds its SVG. Gives what Plotly drew, with the role
// and the mark of each trace's points and texts, or of the trace as a whole.
async function drawWithPlotly(Plotly, figure) {
  const [plot, svg] = [document.createElement("div"), document.createElementNS(SVG, "svg")];
  await Plotly.newPlot(plot, figure.data, figure.layout, { staticPlot: true, typesetMath: false });
  for (const group of plot.querySelectorAll("g.trace")) {
    const { meta, ids } = figure.data[group.__data__[0].trace.index];
    if (!meta) continue;
    const classes = meta.role.split(" ").map((name) => `sv-${name}`);
    for (const point of ids ? group.querySelectorAll(".point, .textpoint") : [group]) {
      const node = (ids && point.querySelector("path, text")) || point;
      const mark = ids ? ids[point.__data__.i] : meta.mark;
      node.classList.add(...classes);
      if (mark) node.dataset.mark = mark;
    }
  }
  for (const layer of plot.querySelectorAll("svg.main-svg")) svg.append(...layer.childNodes);
  return svg;
}

// Many edits change a figure's numbers and not its shape, and a copy is much quicker than Plotly.
const drawings = new Map();

async function drawingOf(Plotly, figure) {
  const key = JSON.stringify(figure);
  const svg = drawings.get(key) ?? (await drawWithPlotly(Plotly, figure));
  drawings.delete(key);
  drawings.set(key, svg);
  if (drawings.size > KEPT_DRAWINGS) drawings.delete(drawings.keys().next().value);
  return svg.cloneNode(true);
}

class Panel {
  constructor(name, title) {
    this.root = element("section", "sv-panel");
    Object.assign(this, { name, title });
    this.root.style.gridArea = name;
    element("div", "sv-title", this.root, title).title = title;
    this.view = element("div", "sv-view", this.root);
    this.shapes = new Map(); // mark -> the node that stands for its place
  }

  // A view that scrolls must take the keyboard's focus.
  markScrolling() {
    const { view } = this;
    const scrolls = view.scrollWidth > view.clientWidth || view.scrollHeight > view.clientHeight;
    Object.assign(view, { tabIndex: scrolls ? 0 : -1, role: "group", ariaLabel: this.title });
  }

  // Scroll so that a mark is in view, clear of whatever is pinned to the top and the left.
  follow(mark) {
    const { view } = this;
    if (view.scrollWidth <= view.clientWidth && view.scrollHeight <= view.clientHeight) return;
    const frame = view.getBoundingClientRect();
    const box = this.shapes.get(mark).getBoundingClientRect();
    const [left, top, around] = this.pinned();
    const shift = (from, to, start, end, wanted) => {
      const margin = Math.max(0, Math.min(wanted, (end - start - (to - from)) / 2));
      return Math.min(0, from - margin - start) + Math.max(0, to + margin - end);
    };
    const [right, bottom] = [frame.left + view.clientWidth, frame.top + view.clientHeight];
    view.scrollLeft += shift(box.left, box.right, frame.left + left, right, around);
    view.scrollTop += shift(box.top, box.bottom, frame.top + top, bottom, box.height / 2);
  }
}

class PicturePanel extends Panel {
  async draw(Plotly, { figure }, register) {
    const { width, height, meta } = figure.layout;
    Object.assign(this, { width, height, gutter: meta?.gutter ?? 0 });
    this.view.classList.add("sv-picture");
    this.sheet = element("div", "sv-sheet", this.view);
    this.svg = this.sheet.appendChild(await drawingOf(Plotly, figure));
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.margin = svgElement("svg", this.sheet);
    this.margin.setAttribute("viewBox", `0 0 ${this.gutter} ${height}`);
    this.margin.classList.add("sv-gutter");
    for (const node of this.svg.querySelectorAll("[data-mark]")) register(node.dataset.mark, node, this);
    this.margin.append(...this.svg.querySelectorAll(".sv-pinned"));
    this.lasting = svgElement("g", this.svg);
    this.passing = svgElement("g", this.svg);
  }

  fit() {
    const { offsetWidth, offsetHeight } = this.view;
    const byHeight = (offsetHeight - 2) / this.height;
    const whole = Math.min((offsetWidth - 2) / this.width, byHeight);
    const scrolling = Math.min((offsetHeight - 14) / this.height, offsetWidth / 620, 1.5);
    this.scale = whole >= SMALLEST_SCALE ? Math.min(whole, 2) : Math.max(scrolling, 0.85);
    if (matchMedia(PHONE).matches) { // the panels stack, and each is as tall as it needs
      const byWidth = (offsetWidth - 2) / this.width;
      this.scale = byWidth >= SMALLEST_ON_A_PHONE ? Math.min(byWidth, 1.2) : 0.75;
    }
    this.sheet.style.width = `${this.width * this.scale}px`;
    this.sheet.style.height = `${this.height * this.scale}px`;
    this.margin.style.width = `${this.gutter * this.scale}px`;
  }

  // Where each mark is, in the figure's own units.
  measure() {
    const origin = this.svg.getBoundingClientRect();
    const scale = origin.width / this.width || 1;
    this.places = new Map();
    for (const [mark, node] of this.shapes) {
      const { left, top, width, height } = node.getBoundingClientRect();
      const [x, y] = [left + width / 2 - origin.left, top + height / 2 - origin.top];
      this.places.set(mark, { x: x / scale, y: y / scale, half: width / scale / 2 });
    }
  }

  // A line that joins the facing sides of two boxes, or the centres of two dots.
  route(start, end, arrow) {
    const [a, b] = [this.places.get(start), this.places.get(end)];
    const side = (place) => (place.half > 10 ? place.half : 0) * Math.sign(b.x - a.x);
    const [x1, x2] = [a.x + side(a), b.x - side(b)];
    const angle = Math.atan2(b.y - a.y, x2 - x1);
    const [x, y] = [x1 + 0.45 * (x2 - x1), a.y + 0.45 * (b.y - a.y)]; // heads would crowd at the end
    const barb = (turn) => `${x - 8 * Math.cos(angle + turn)},${y - 8 * Math.sin(angle + turn)}`;
    return `M${x1},${a.y}L${x2},${b.y}` + (arrow ? `M${barb(0.5)}L${x},${y}L${barb(-0.5)}` : "");
  }

  pinned() {
    return [this.gutter * this.scale, 0, 140 * this.scale];
  }
}

class TablePanel extends Panel {
  draw(scene, { header, rows }, register) {
    const table = element("table", "sv-table", this.view);
    table.style.width = "max-content"; // until it is fitted
    const addRow = (parent, slots, tagAt) => {
      const row = element("tr", "", parent);
      slots.forEach((slot, column) => {
        const [mark, text, tone] = typeof slot === "string" ? [null, slot, null] : slot;
        const cell = element(tagAt(column), mark ? "sv-entry" : "", row);
        if (tone !== null) setTone(cell, tone, scene);
        if (mark) register(mark, cell, this);
        else {
          const span = element("span", tone === null ? "" : "sv-label", cell);
          write(span, text, scene);
          span.title = span.textContent;
        }
      });
    };
    addRow(element("thead", "", table), header, () => "th");
    const body = element("tbody", "", table);
    for (const slots of rows) addRow(body, slots, (column) => (column ? "td" : "th"));
    this.corner = table.querySelector("th");
    this.head = table.tHead;
  }

  fit() {
    const { view, corner } = this;
    const table = view.firstChild;
    // A table with room to spare gets larger type, for the back of the room.
    table.style.removeProperty("--column");
    Object.assign(table.style, { fontSize: "", width: "max-content" });
    const spare = Math.min(view.clientWidth / table.offsetWidth / 1.2, view.clientHeight / table.offsetHeight / 1.04);
    Object.assign(table.style, { fontSize: spare > 1 ? `${0.9 * Math.min(spare, 1.35)}em` : "", width: "" });
    view.style.scrollPaddingLeft = `${corner.offsetWidth}px`;
    if (view.scrollWidth <= view.clientWidth) return;
    // Equal columns, a whole number of which fill the view, so that its edge cuts none.
    const room = view.clientWidth - corner.offsetWidth;
    const widest = Math.max(...[...table.rows[table.rows.length - 1].cells].slice(1).map((cell) => cell.offsetWidth));
    if (widest <= room) table.style.setProperty("--column", `${room / Math.floor(room / widest)}px`);
  }

  pinned() {
    return [this.corner.offsetWidth, this.head.offsetHeight, 40];
  }
}
