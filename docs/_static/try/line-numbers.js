// Numbers the lines of a box of text, which must not wrap. Returns a function that counts them again.
export function addLineNumbers(box, margin) {
  const follow = () => (margin.scrollTop = box.scrollTop);
  box.addEventListener("scroll", follow);
  return () => {
    margin.textContent = box.value.split("\n").map((_, index) => index + 1).join("\n");
    follow();
  };
}
