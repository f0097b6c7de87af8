// The Streamlit component. It runs again whenever its scene or the theme changes.

const players = new WeakMap();
const places = (window.seqvizPlaces ??= new Map()); // the reader's step in each scene, across pages

function loadPlotly(address) {
  // st.plotly_chart sets window.Plotly to another version, so keep our own and put that one back.
  return (window.seqvizPlotly ??= new Promise((resolve, reject) => {
    const other = window.Plotly;
    const script = element("script", "", document.head);
    script.onload = () => {
      resolve(window.Plotly);
      window.Plotly = other;
    };
    script.onerror = () => {
      delete window.seqvizPlotly;
      reject(new Error(`Could not load ${address}`));
    };
    script.src = address;
  }));
}

function isDark(node) {
  const probe = element("span", "", node);
  probe.style.color = "var(--st-background-color, white)";
  const [red, green, blue] = getComputedStyle(probe).color.match(/[\d.]+/g).map(Number);
  probe.remove();
  return red + green + blue < 384;
}

export default function mount({ data, parentElement, setTriggerValue }) {
  if (!players.has(parentElement)) players.set(parentElement, new Player(parentElement));
  const player = players.get(parentElement);
  player.onPick = (mark) => setTriggerValue("picked", mark);
  const source = new TextDecoder().decode(data);
  const dark = isDark(parentElement);

  if (source !== player.source || dark !== player.dark) {
    Object.assign(player, { source, dark });
    const { place, plotly, autoplay, scene, order } = JSON.parse(source);
    if (!places.has(place)) places.set(place, { step: 0 });
    const [number, step, held] = order;
    if (number !== window.seqvizOrder) Object.assign(places.get(place), { step: step < 0 ? Infinity : step, held });
    window.seqvizOrder = number;
    const opening = !player.stage;
    loadPlotly(plotly)
      .then((Plotly) => player.load(Plotly, scene, dark, places.get(place)))
      .then(() => {
        player.looping = autoplay;
        const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
        if (opening && autoplay && !calm && player.stage) player.play(true);
      })
      .catch((error) => {
        player.slot.textContent = scene.words.failed;
        throw error;
      });
  }
  return () => {
    player.stop();
    player.root.remove();
    players.delete(parentElement);
  };
}
