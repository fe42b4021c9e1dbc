// Shows the annotated game one step at a time. Without this script, every step is on the page.
const game = document.querySelector(".step-through");
const steps = [...game.querySelectorAll(".steps > li")];
const [back, next] = game.querySelectorAll(".controls button");
const slider = game.querySelector(".controls input");
let current = 1;

function show(number) {
  current = Math.min(Math.max(number, 1), steps.length);
  steps.forEach((step, index) => (step.hidden = index + 1 !== current));
  slider.value = current;
  slider.setAttribute("aria-valuetext", steps[current - 1].firstChild.textContent);
  // A disabled button would drop the keyboard's focus.
  back.setAttribute("aria-disabled", current === 1);
  next.setAttribute("aria-disabled", current === steps.length);
}

function go(number) {
  show(number);
  history.replaceState(null, "", `#step-${current}`);
}

function followAddress() {
  const match = /^#step-(\d+)$/.exec(location.hash);
  show(match ? Number(match[1]) : current);
}

back.addEventListener("click", () => go(current - 1));
next.addEventListener("click", () => go(current + 1));
slider.addEventListener("input", () => go(Number(slider.value)));
addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (change && !modified && !event.target.matches("input")) {
    event.preventDefault();
    go(current + change);
  }
});

followAddress();
game.classList.add("stepping");
game.querySelector(".controls").hidden = false;
game.querySelector(".steps").setAttribute("aria-live", "polite");
