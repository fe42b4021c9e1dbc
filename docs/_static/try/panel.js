// One tab's part of the page: a form that stays, and an answer that Python writes afresh.

// What a button stands for, in this answer and in the next.
const identity = (button) => button.dataset.tap || button.name || button.dataset.change;

// A click is lost if its button is replaced between the press and the release.
let released = Promise.resolve();
addEventListener("pointerdown", ({ target }) => {
  if (!target.closest(".answer")) return;
  released = new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
      addEventListener(type, () => setTimeout(resolve), { once: true });
    }
  });
});

export class Panel {
  fields = {};
  // A button's changes hold only for the fields that it was drawn for. So a tap that comes before
  // the answer to an earlier one waits for that answer, and then goes to the same button there.
  #taps = [];
  #answered = { fields: null, content: null };

  constructor(element, { ask, onChange, onAnswer }) {
    Object.assign(this, { element, ask, onChange, onAnswer });
    this.form = element.querySelector("form");
    this.answer = element.querySelector(".answer");
    this.answer.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-change]");
      if (!button) return;
      this.#taps.push(identity(button));
      this.refresh();
    });
    this.form?.addEventListener("input", ({ target }) => this.#read(target));
    // A form is emptied only after its reset event.
    this.form?.addEventListener("reset", () => setTimeout(() => this.open({})));
  }

  open(fields) {
    this.#taps = [];
    this.#set(fields);
    this.refresh();
  }

  // Typing changes the cards, so it drops whatever was picked among them.
  #read(control) {
    const value = control.type === "checkbox" && !control.checked ? "" : control.value;
    const isCards = control.matches(".cards-field");
    const kept = isCards ? Object.fromEntries(new FormData(this.form)) : this.fields;
    if (isCards) this.#taps = [];
    this.#set({ ...kept, [control.name]: value });
    this.refresh();
  }

  #set(fields) {
    this.fields = fields;
    this.fillForm();
    this.onChange();
  }

  fillForm() {
    for (const control of this.form?.querySelectorAll("[name]") ?? []) {
      const value = this.fields[control.name] ?? "";
      if (control.type === "checkbox") control.checked = value === control.value;
      else if (control.value !== value) control.value = value;
      // A setting that is folded away would change the answer unseen.
      if (value) control.closest("details")?.setAttribute("open", "");
    }
  }

  async refresh() {
    if (this.answer.hasAttribute("aria-busy")) return;
    this.answer.setAttribute("aria-busy", "true");
    while (this.#answered.fields !== this.fields || this.#taps.length) {
      if (this.#answered.fields === this.fields) {
        this.#press(this.#taps.shift());
      } else {
        const fields = this.fields;
        this.#answered = { fields, content: contentOf(await this.ask(fields)) };
        await released;
      }
    }
    this.#show(this.#answered.content.cloneNode(true));
    this.answer.removeAttribute("aria-busy");
    this.onAnswer(this.answer.querySelector(".announced")?.innerText ?? "");
  }

  // The button may be gone, as "Make this move" is once the cards picked make no move.
  #press(tap) {
    const buttons = [...this.#answered.content.querySelectorAll("[data-change]")];
    const change = buttons.find((each) => identity(each) === tap)?.dataset.change;
    if (change) this.#set({ ...this.fields, ...Object.fromEntries(new URLSearchParams(change)) });
  }

  #show(content) {
    const focused = this.answer.contains(document.activeElement) && document.activeElement;
    this.answer.replaceChildren(content);
    if (!focused) return;
    const same = focused.name && this.answer.querySelector(`[name="${focused.name}"]`);
    if (same) return same.focus({ preventScroll: true });
    this.answer.focus({ preventScroll: true });
    this.answer.querySelector(".announced")?.scrollIntoView({ block: "nearest" });
  }
}

// The HTML comes from Python, which has escaped all that was typed.
function contentOf({ html, error }) {
  const template = document.createElement("template");
  template.innerHTML = html ?? '<p class="notice announced">Sorry, that met a fault in this page. </p>';
  if (error) template.content.firstChild.append(error.trim().split("\n").pop());
  return template.content;
}
