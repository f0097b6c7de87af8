"""Key press to painted frame: the player beside st.slider with st.plotly_chart, in one run."""

import sys
from pathlib import Path

import numpy as np

from tests.browser.harness import PROJECTOR, chromium, serving

STEPS = 30
TARGETS = {(4, 8): 5, (17, 30): 15}  # states and words: how many times faster

# From the key's own timestamp to the end of the first frame that shows one more value.
TIMER = """(design) => {
  const filled = design === "player"
    ? () => +document.querySelector("[data-seqviz-player]").dataset.step
    : () => [...document.querySelectorAll(".textpoint")].filter((t) => t.textContent.trim()).length;
  const before = filled();
  window.timing = new Promise((resolve) => {
    const frame = (start) => requestAnimationFrame(() => {
      if (filled() <= before) return frame(start);
      const afterPaint = new MessageChannel();
      afterPaint.port1.onmessage = () => resolve(performance.now() - start);
      afterPaint.port2.postMessage(0);
    });
    addEventListener("keydown", (event) => frame(event.timeStamp), { once: true, capture: true });
  });
}"""


def milliseconds(browser, address, design, states, length):
    page = browser.new_page(viewport=PROJECTOR)
    page.goto(f"{address}/?design={design}&states={states}&length={length}")
    page.wait_for_selector(".textpoint", state="attached")
    page.wait_for_timeout(1500)
    control = page.locator("[data-step]") if design == "player" else page.get_by_role("slider")
    control.focus()
    times = []
    for step in range(STEPS):
        page.evaluate(TIMER, design)
        page.wait_for_timeout(100 + step % 17)  # so that presses fall all over the frame cycle
        page.keyboard.press("ArrowRight")
        times.append(page.evaluate("window.timing"))
    page.close()
    return np.percentile(times, [50, 95])


def main():
    app = Path(__file__).with_name("stepping_app.py")
    flags = [
        "--server.port={port}",
        "--server.address=127.0.0.1",
        "--server.headless=true",
        "--browser.gatherUsageStats=false",
    ]
    print("| Lattice | Player, median / p95 ms | Slider, median / p95 ms | Ratio | Target |")
    print("| --- | --- | --- | --- | --- |")
    with (
        serving([sys.executable, "-m", "streamlit", "run", app, *flags]) as address,
        chromium() as browser,
    ):
        for size, target in TARGETS.items():
            ours, plain = (milliseconds(browser, address, d, *size) for d in ("player", "slider"))
            times = " | ".join(f"{median:.0f} / {p95:.0f}" for median, p95 in (ours, plain))
            print(f"| {size[0]} x {size[1]} | {times} | {plain[0] / ours[0]:.1f} | {target} |")


if __name__ == "__main__":
    main()
