// The search page. Everything is written as text, so nothing that is typed becomes markup.

(async () => {
  const MOST_PAGES = 20;
  const typed = new URLSearchParams(location.search).get("q") ?? "";
  document.querySelector(".question input").value = typed;
  const question = typed.slice(0, RULE_INDEX.longestQuestion);
  if (!question.trim()) return;

  const reveal = (id) => (document.getElementById(id).hidden = false);

  function add(section, title, address, text) {
    const item = document.createElement("li");
    item.append(
      Object.assign(document.createElement("a"), { textContent: title, href: address }),
      Object.assign(document.createElement("p"), { textContent: text }),
    );
    document.querySelector(`#${section} ul`).append(item);
    reveal(section);
  }

  const meant = searchedFor(question);

  // A question such as "may I play 5 3 2 on 9 9?" has a yes or a no, which the try-it page gives.
  const row = "((?:10|[1-9])(?:[ ,-]{0,2}(?:10|[1-9]))*)";
  const against = "(?:on|onto|over|against|beats?) (?:an? |the )?";
  const cards = new RegExp(`\\b${row} ${against}${row}\\b(?! cards)`).exec(meant);
  if (cards) {
    const [hand, table] = cards.slice(1).map((each) => each.match(/10|\d/g).join(" "));
    const link = document.querySelector("#your-cards a");
    link.hash = `ask?${new URLSearchParams({ hand, table })}`;
    link.textContent = `May you show ${hand} on ${table}? Get a yes or no`;
    reveal("your-cards");
  }

  for (const [asked, title, address, text] of RULE_INDEX.signposts) {
    if ([question.trim().toLowerCase(), meant].some((each) => each.match(asked))) {
      add("signposts", title, address, text);
    }
  }

  const found = findRules(question).map((id) => ({ id, ...RULE_INDEX.clauses[id] }));
  for (const { id, title, address, text } of found) add("rules", `${id}: ${title}`, address, text);
  const letters = (text) => text.normalize("NFKC").toLowerCase().match(/[a-z]+/g)?.join(" ");
  if (found.length && letters(meant) !== letters(question)) {
    document.querySelector("#searched-for q").textContent = meant;
    reveal("searched-for");
  }

  // A browser does not let a file load Pagefind's index.
  if (location.protocol === "file:") return reveal("not-served");
  const pagefind = await import(new URL("pagefind/pagefind.js", location.href));
  const { results } = await pagefind.search(found.length ? meant : question);
  const pages = await Promise.all(results.slice(0, MOST_PAGES).map((result) => result.data()));
  for (const { meta, sub_results: sections } of pages) {
    const best = sections.reduce((one, other) =>
      other.locations.length > one.locations.length ? other : one,
    );
    const title = best.title === meta.title ? meta.title : `${meta.title}: ${best.title}`;
    const excerpt = new DOMParser().parseFromString(best.excerpt, "text/html").body.textContent;
    add("pages", title, best.url, `… ${excerpt} …`);
  }
  if (!document.querySelector("#search-results li")) reveal("nothing");
  document.getElementById("search-results").dataset.done = "";
})();
