// One tab's part of the page: a form that stays, and an answer that Python writes afresh.
export class Panel {
  fields = {};

  constructor(element) {
    this.element = element;
    this.form = element.querySelector("form");
    this.answer = element.querySelector(".answer");
  }

  // Typing changes the cards, so it drops whatever was picked among them.
  readForm() {
    this.fields = Object.fromEntries(new FormData(this.form));
  }

  setFields(fields) {
    this.fields = fields;
    for (const control of this.form?.querySelectorAll("[name]") ?? []) {
      const value = fields[control.name] ?? "";
      if (control.type === "checkbox") control.checked = value === control.value;
      else if (control.value !== value) control.value = value;
      // A setting that is folded away would change the answer unseen.
      if (value) control.closest("details")?.setAttribute("open", "");
    }
  }

  apologise(traceback) {
    this.show('<p class="notice announced"></p>');
    const cause = traceback.trim().split("\n").pop();
    this.answer.firstChild.textContent = `Sorry, that met a fault in this page. ${cause}`;
  }

  // The HTML comes from Python, which has escaped all that was typed.
  show(html) {
    const focused = this.answer.contains(document.activeElement) && document.activeElement;
    this.answer.innerHTML = html;
    if (!focused) return;
    const same = focused.name && this.answer.querySelector(`[name="${focused.name}"]`);
    if (same) return same.focus({ preventScroll: true });
    this.answer.focus({ preventScroll: true });
    this.answer.querySelector(".announced")?.scrollIntoView({ block: "nearest" });
  }
}
