// The player on a page with no server: the offline file, and the static site.

{
  const scene = JSON.parse(document.getElementById("scene").textContent);
  const player = new Player(document.getElementById("player"));
  const [dark, query] = [matchMedia("(prefers-color-scheme: dark)"), new URLSearchParams(location.search)];
  const place = { step: query.get("step") === "last" ? Infinity : (parseInt(query.get("step")) || 1) - 1 };
  const draw = () => player.load(window.Plotly, { ...scene, picks: [] }, dark.matches, place);
  dark.onchange = draw;
  draw();
  document.addEventListener("seqviz-turn", ({ detail }) => {
    const link = document.querySelector(`a[rel="${detail > 0 ? "next" : "prev"}"]`);
    if (link) location.href = `${link.href}?present=1${detail > 0 ? "" : "&step=last"}`;
  });
}
