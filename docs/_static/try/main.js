// The try-it page. It knows no rule: it passes a tab's fields to Python, and shows the answer.
import { readAddress, readFields, writeAddress } from "./address.js";
import { addKeypad } from "./keypad.js";
import { Panel } from "./panel.js";
import { startPython } from "./python.js";

const page = document.querySelector(".try");
const part = (selector) => page.querySelector(selector);
const panels = new Map(
  [...page.querySelectorAll("[data-tab]")].map((each) => [each.dataset.tab, new Panel(each)]),
);
let current = "ask";
let fitsInLink = true;

const ask = startPython(Number(page.dataset.bytes), {
  onProgress(share) {
    if (share < 1) return (part("progress").value = share);
    part("progress").removeAttribute("value");
    part(".loading span").textContent = "Starting the rules…";
  },
  onReady: () => (part(".loading").hidden = true),
  onFailure(cause) {
    part(".loading").hidden = true;
    warn(`The rules could not be loaded: ${cause}. Reload the page to try again.`);
  },
  onAnswer(tab, { html, error }) {
    const panel = panels.get(tab);
    if (error) panel.apologise(error);
    else panel.show(html);
    panel.answer.removeAttribute("aria-busy");
    part(".spoken").textContent = panel.answer.querySelector(".announced")?.innerText ?? "";
  },
});

function warn(text) {
  part(".warning").textContent = text;
}

function refresh() {
  const { fields, answer } = panels.get(current);
  fitsInLink = writeAddress(current, fields);
  part(".shared").textContent = "";
  answer.setAttribute("aria-busy", "true");
  ask(current, fields);
}

function followAddress() {
  const { tab, fields } = readAddress();
  const isDamaged = tab && !panels.has(tab) && !document.getElementById(tab);
  warn(isDamaged ? "This link is damaged: it names no part of this page." : "");
  if (panels.has(tab)) {
    current = tab;
    if (fields) panels.get(tab).setFields(fields);
  }
  for (const [name, panel] of panels) {
    panel.element.hidden = name !== current;
    part(`.tabs [href="#${name}"]`).setAttribute("aria-current", name === current);
  }
  refresh();
}

async function share() {
  const say = (text) => (part(".shared").textContent = text);
  if (!fitsInLink) return say("This is too long for a link.");
  try {
    await navigator.clipboard.writeText(location.href);
    say("Copied.");
  } catch {
    say("Copy it from the address bar.");
  }
}

// A browser freezes while it lays out megabytes of text, so that never reaches a field.
function refuseHugePaste(event) {
  const longest = Number(page.dataset.longest);
  if (event.clipboardData.getData("text").length <= longest) return;
  event.preventDefault();
  warn(
    `That was not pasted: it is more than this page's limit of ${longest.toLocaleString("en")} ` +
      'characters. The command "scout-rules verify" takes far more.',
  );
}

function followForm() {
  warn("");
  panels.get(current).readForm();
  refresh();
}

page.addEventListener("paste", refuseHugePaste);
page.addEventListener("input", followForm);
// A form is emptied only after its reset event.
page.addEventListener("reset", () => setTimeout(followForm));
page.addEventListener("submit", (event) => event.preventDefault());
page.addEventListener("click", ({ target }) => {
  const change = target.closest("[data-change]")?.dataset.change;
  if (change === undefined) return;
  const panel = panels.get(current);
  panel.setFields({ ...panel.fields, ...readFields(change) });
  refresh();
});
part(".share button").addEventListener("click", share);
addEventListener("hashchange", () => {
  followAddress();
  part(".tabs").scrollIntoView({ block: "nearest" });
});

addKeypad(panels.get("ask").form);
part(".unstarted").hidden = true;
part(".started").hidden = false;
followAddress();
