"""A visitor to the app."""

from playwright.sync_api import expect

# Goes through every step (or 40 spread over a long scene), and a few of them in presenter mode.
# Reports those that do not fit.
_MISFITS = """async () => {
  const player = document.querySelector("[data-seqviz-player]");
  const [scrubber, note] = [".sv-controls input", ".sv-note"].map((s) => player.querySelector(s));
  const last = player.dataset.steps - 1, found = [];
  for (const [most, mode] of [[6, "presenting, "], [40, ""]]) {
    document.body.classList.toggle("sv-presenting", Boolean(mode));
    for (const _ of "12") await new Promise(requestAnimationFrame); // for the resizing
    const count = Math.min(last, most);
    for (let n = 0; n <= count; n++) {
      scrubber.value = count && Math.round(n * last / count);
      scrubber.dispatchEvent(new Event("input"));
      const clipped = note.scrollHeight > note.clientHeight || note.scrollWidth > note.clientWidth;
      const broken = /NaN|undefined/.test(player.textContent);
      if (clipped || broken) found.push(`${mode}step ${player.dataset.step}: ${note.textContent}`);
    }
    if (player.getBoundingClientRect().bottom > innerHeight) found.push(`${mode}off screen`);
  }
  return found;
}"""


class Reader:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.errors, self.requests, self.sent = [], [], []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url.removeprefix("blob:")))
        page.on("websocket", lambda ws: ws.on("framesent", lambda frame: self.sent.append(frame)))
        self.player = page.locator("[data-seqviz-player][data-step]")
        self.caption, self.formula = page.locator(".sv-caption"), page.locator(".sv-formula")

    def open(self, link):
        self.page.goto(f"{self.server}/{link}")
        expect(self.player).to_be_visible()
        return self

    @property
    def step(self):
        return int(self.player.get_attribute("data-step"))

    @property
    def steps(self):
        return int(self.player.get_attribute("data-steps"))

    def press(self, *keys):
        self.player.focus()
        for key in keys:
            self.page.keyboard.press(key)

    def redrawn(self, action):
        """Do something that makes a new scene, and wait until that is drawn."""
        self.page.evaluate("document.querySelector('.sv-stage').dataset.old = ''")
        action()
        expect(self.page.locator(".sv-stage:not([data-old]) .sv-caption")).to_be_visible()

    def type(self, label, typed):
        box = self.page.get_by_label(label, exact=True)
        box.fill(typed)
        self.redrawn(lambda: box.press("Enter"))

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.redrawn(self.page.get_by_role("option", name=option).click)

    def tab(self, name):
        self.redrawn(self.page.get_by_role("radio", name=name, exact=True).click)

    def shape(self, mark):
        return self.page.locator(f':is(path, td)[data-mark="{mark}"]').first

    def lit(self, kind):
        nodes = self.page.locator(f'[data-lit="{kind}"]')
        return set(nodes.evaluate_all("nodes => nodes.map((node) => node.dataset.mark)"))

    def download(self, action):
        with self.page.expect_download() as download:
            action()
        return download.value

    def copy_link(self):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.locator(".sv-copy").click()
        expect(self.page.locator(".sv-copy-status")).not_to_be_empty()
        return self.page.evaluate("navigator.clipboard.readText()")

    def upload(self, name, content, where="stMain"):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.get_by_test_id(where).locator("input[type=file]").set_input_files(file)

    def misfits(self):
        return self.page.evaluate(_MISFITS)
