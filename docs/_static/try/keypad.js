// Enters cards by tapping. It types at the caret, in whichever field of cards was last in use.
export function addKeypad(form) {
  const fields = [...form.querySelectorAll(".cards-field")];
  let active;

  function activate(field) {
    active = field;
    for (const each of fields) each.classList.toggle("active", each === field);
  }

  // A caret inside a card counts as after it.
  function aroundCaret({ value, selectionStart, selectionEnd }) {
    const [before, after] = [value.slice(0, selectionStart), value.slice(selectionEnd)];
    const restOfCard = /\S$/.test(before) ? /^\S*/.exec(after)[0] : "";
    return [before + restOfCard, after.slice(restOfCard.length)];
  }

  function typed(text, key) {
    const kept = text.trimEnd();
    if (key === "delete") return kept.replace(/\s*\S+$/, "");
    if (key === "/") return /(^|\s)\d+$/.test(kept) ? `${kept}/` : kept;
    return kept === "" || kept.endsWith("/") ? kept + key : `${kept} ${key}`;
  }

  for (const field of fields) field.addEventListener("focus", () => activate(field));
  form.addEventListener("reset", () => activate(fields[0]));
  const keypad = form.querySelector(".keypad");
  // The field keeps the focus, and so shows its caret.
  keypad.addEventListener("mousedown", (event) => event.preventDefault());
  keypad.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    const [before, after] = aroundCaret(active);
    const isSelectionDeleted = target.value === "delete" && active.selectionStart < active.selectionEnd;
    const start = isSelectionDeleted ? before.trimEnd() : typed(before, target.value);
    active.value = [start, after.trim()].filter(Boolean).join(" ");
    active.setSelectionRange(start.length, start.length);
    if (!after.trim()) active.scrollLeft = active.scrollWidth;
    active.dispatchEvent(new Event("input", { bubbles: true }));
  });
  activate(fields[0]);
}
