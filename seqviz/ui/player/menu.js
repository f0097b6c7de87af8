// The menu of things to take away. Pictures are saved here; the rest is asked of the server, if there is one.

function fillMenu(menu, stage, served) {
  const { words } = stage.scene;
  const row = (title, kinds, act) => {
    const line = element("div", "", menu);
    element("span", "", line, title).title = title;
    for (const [kind, name] of kinds) {
      const button = element("button", "", line, name);
      Object.assign(button, { ariaLabel: `${name}: ${title}`, onclick: () => act(kind) });
    }
  };
  const ask = (kind, panel) => announce("want", { kind, panel, step: stage.step });
  menu.replaceChildren();
  if (served) row(words.offline, [["html", "HTML"]], ask);
  for (const panel of stage.panels) {
    const pictures = panel.svg ? [["svg", "SVG"], ["png", "PNG"]] : [];
    const kinds = [...pictures, ...(served ? [["csv", "CSV"], ["tex", "LaTeX"]] : [])];
    const act = (kind) => (kind === "svg" || kind === "png" ? savePicture(panel, panel.name, kind) : ask(kind, panel.name));
    if (kinds.length) row(panel.title || words.table, kinds, act);
  }
  element("p", "", menu, words.as_now);
}
