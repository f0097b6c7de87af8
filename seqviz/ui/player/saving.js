// Files that the browser saves: what the server sends, and a picture as SVG or PNG.

const PAINT = [
  "fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray", "stroke-linecap",
  "stroke-linejoin", "opacity", "font-family", "font-size", "font-weight", "text-decoration", "white-space",
];
const PNG_SCALE = 3;

function save(name, blob) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(blob) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// A copy that needs no style sheet, and in which what is not yet shown is absent.
function flatten(node) {
  if (!(node instanceof Element)) return node.cloneNode();
  const [copy, look] = [node.cloneNode(), getComputedStyle(node)];
  for (const { name } of [...copy.attributes]) if (/^(class|style|data-|role|aria-)/.test(name)) copy.removeAttribute(name);
  for (const name of PAINT) copy.style.setProperty(name, look.getPropertyValue(name));
  if (look.transformBox === "fill-box") {
    const { a, b, c, d, e, f } = node.parentNode.getCTM().inverse().multiply(node.getCTM());
    copy.setAttribute("transform", `matrix(${[a, b, c, d, e, f]})`);
  }
  const shown = [...node.childNodes].filter((child) => !(child instanceof Element) || getComputedStyle(child).visibility !== "hidden");
  copy.append(...shown.map(flatten));
  return copy;
}

async function savePicture(panel, name, kind) {
  const { width, height } = panel;
  const svg = flatten(panel.svg);
  const paper = document.createElementNS(svg.namespaceURI, "rect");
  const fill = getComputedStyle(panel.margin).backgroundColor;
  for (const [key, value] of Object.entries({ width, height, fill })) paper.setAttribute(key, value);
  svg.prepend(paper);
  svg.append(...flatten(panel.margin).childNodes);
  for (const [key, value] of Object.entries({ width, height })) svg.setAttribute(key, value);
  const drawing = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  if (kind === "svg") return save(`${name}.svg`, drawing);

  const image = Object.assign(new Image(), { src: URL.createObjectURL(drawing) });
  await image.decode();
  const scale = Math.min(PNG_SCALE, 16_000 / Math.max(width, height)); // a canvas has a largest size
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  save(`${name}.png`, await canvas.convertToBlob());
}
