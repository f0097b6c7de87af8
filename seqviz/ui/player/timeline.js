// What every mark looks like at every step, replayed once from the scene's changes.

const BLANK = { since: -1 };

class Timeline {
  constructor(scene) {
    this.scene = scene;
    this.histories = new Map(); // mark -> its looks, in order of step
    this.record(scene.marks, -1);
    scene.steps.forEach(([, changes], step) => this.record(changes, step));
  }

  record(changes, step) {
    for (const change of changes) {
      this.scene.groups[change.marks].forEach((mark, n) => {
        if (!this.histories.has(mark)) this.histories.set(mark, []);
        const history = this.histories.get(mark);
        const look = { ...(history.at(-1) ?? BLANK), step };
        for (const field of ["text", "level", "note", "ends"]) {
          if (change[field]) look[field] = change[field][n];
        }
        if (change.style !== undefined) look.style = change.style;
        if (change.text) look.since = step; // when its value was computed
        history.push(look);
      });
    }
  }

  look(mark, step) {
    return this.histories.get(mark)?.findLast((look) => look.step <= step) ?? BLANK;
  }

  // The marks that may look different at two steps. With no first step, all of them.
  between(from, to) {
    if (from === null) return this.histories.keys();
    const marks = new Set();
    for (let step = Math.min(from, to) + 1; step <= Math.max(from, to); step++) {
      for (const change of this.scene.steps[step][1]) {
        for (const mark of this.scene.groups[change.marks]) marks.add(mark);
      }
    }
    return marks;
  }
}
