// The try-it page. It knows no rule: it passes a tab's fields to Python, and shows the answer.
import { keep, kept, readAddress, writeAddress } from "./address.js";
import { addKeypad } from "./keypad.js";
import { addLineNumbers } from "./line-numbers.js";
import { Panel } from "./panel.js";
import { startPython } from "./python.js";

const page = document.querySelector(".try");
const part = (selector) => page.querySelector(selector);
const warn = (text) => (part(".warning").textContent = text);
const countLines = addLineNumbers(part("textarea"), part(".line-numbers"));
const panels = new Map();
let current = "ask";

const ask = startPython(Number(page.dataset.bytes), {
  onProgress(share) {
    if (share < 1) return (part("progress").value = share);
    part("progress").removeAttribute("value");
    part(".loading span").textContent = "Starting the rules…";
  },
  onReady: () => (part(".loading").hidden = true),
  onFailure(cause) {
    part(".loading").hidden = true;
    part(".failure").textContent = `The rules could not be loaded: ${cause}. Reload the page to try again.`;
  },
});

for (const element of page.querySelectorAll("[data-tab]")) {
  const tab = element.dataset.tab;
  const panel = new Panel(element, {
    ask: (fields) => ask(tab, fields),
    onChange() {
      keep(tab, panel.fields);
      if (tab === current) writeAddress(tab, panel.fields);
      part(".shared").textContent = "";
      countLines();
    },
    onAnswer: (words) => (part(".spoken").textContent = words),
  });
  panel.fields = kept(tab);
  panel.fillForm();
  panels.set(tab, panel);
}

// Returns whether the address is for the tabs, and not for a heading further down.
function followAddress() {
  const { tab, fields } = readAddress();
  const isHeading = !panels.has(tab) && document.getElementById(tab);
  const isDamaged = tab && !panels.has(tab) && !isHeading;
  warn(isDamaged ? "This link is damaged: it names no part of this page." : "");
  if (panels.has(tab)) current = tab;
  for (const [name, panel] of panels) {
    panel.element.hidden = name !== current;
    part(`.tabs [href="#${name}"]`).setAttribute("aria-current", name === current);
  }
  const panel = panels.get(current);
  if (isHeading) panel.refresh();
  else panel.open((tab === current && fields) || panel.fields);
  return !isHeading;
}

async function share() {
  const say = (text) => (part(".shared").textContent = text);
  if (!writeAddress(current, panels.get(current).fields)) return say("This is too long for a link.");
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

page.addEventListener("paste", refuseHugePaste);
page.addEventListener("input", () => warn(""));
page.addEventListener("submit", (event) => event.preventDefault());
part(".share button").addEventListener("click", share);
addEventListener("hashchange", () => {
  if (followAddress()) part(".tabs").scrollIntoView({ block: "nearest" });
});

addKeypad(panels.get("ask").form);
part(".unstarted").hidden = true;
part(".started").hidden = false;
followAddress();
