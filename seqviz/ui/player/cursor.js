// A pointer for the keyboard: it moves to the nearest number in a direction.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function nearest(nodes, from, [dx, dy]) {
  const centre = (node) => {
    const { left, top, width, height } = node.getBoundingClientRect();
    return [left + width / 2, top + height / 2];
  };
  const [x, y] = centre(from);
  let [best, least] = [from, Infinity];
  for (const node of nodes) {
    const [u, v] = centre(node);
    const [along, aside] = [(u - x) * dx + (v - y) * dy, Math.abs((u - x) * dy + (v - y) * dx)];
    if (along > 1 && along + 4 * aside < least) [best, least] = [node, along + 4 * aside];
  }
  return best;
}

// Every place that a click would do something: one for each mark of a panel, and the formula's terms.
function reachable(stage, picks) {
  const wanted = (mark) => picks.includes(mark) || stage.explains(mark);
  const shapes = stage.panels.flatMap((panel) => [...panel.shapes].filter(([mark]) => wanted(mark)));
  const terms = [...stage.note.root.querySelectorAll("[data-term]")].filter((node) => stage.explains(node.dataset.term));
  return [...shapes.map(([, node]) => node).filter((node) => node.dataset.style !== "gone"), ...terms];
}
