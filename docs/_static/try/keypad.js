// Enters cards by tapping. It types into whichever field of cards was last in use.
export function addKeypad(form) {
  const fields = [...form.querySelectorAll(".cards-field")];
  let active;

  function activate(field) {
    active = field;
    for (const each of fields) each.classList.toggle("active", each === field);
  }

  function typed(text, key) {
    const kept = text.trimEnd();
    if (key === "delete") return kept.replace(/\s*\S+$/, "");
    if (key === "/") return /(^|\s)\d+$/.test(kept) ? `${kept}/` : kept;
    return kept === "" || kept.endsWith("/") ? kept + key : `${kept} ${key}`;
  }

  for (const field of fields) field.addEventListener("focus", () => activate(field));
  form.addEventListener("reset", () => activate(fields[0]));
  form.querySelector(".keypad").addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    active.value = typed(active.value, target.value);
    active.scrollLeft = active.scrollWidth;
    active.dispatchEvent(new Event("input", { bubbles: true }));
  });
  activate(fields[0]);
}
