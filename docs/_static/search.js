// The search page. Everything is written as text, so nothing that is typed becomes markup.

(async () => {
  const MOST_PAGES = 20;
  const question = new URLSearchParams(location.search).get("q") ?? "";
  document.querySelector(".question input").value = question;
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

  // A question such as "may I play 5 3 2 on 9 9?" has a yes or a no, which the try-it page gives.
  const row = "((?:10|[1-9])(?:[ ,-]{1,2}(?:10|[1-9]))*)";
  const contest = new RegExp(`\\b${row} (?:on|onto|over|against|beats?) (?:an? |the )?${row}\\b`, "i");
  const cards = contest.exec(question.slice(0, RULE_INDEX.longestQuestion));
  if (cards) {
    const [hand, table] = cards.slice(1).map((each) => each.replace(/\D+/g, " "));
    const link = document.querySelector("#your-cards a");
    link.hash = `ask?${new URLSearchParams({ hand, table })}`;
    link.textContent = `May you show ${hand} on ${table}? Get a yes or no`;
    reveal("your-cards");
  }

  const found = findRules(question).map((id) => ({ id, ...RULE_INDEX.clauses[id] }));
  for (const { id, title, address, text } of found) add("rules", `${id}: ${title}`, address, text);
  if (!found.length) reveal("no-rule");

  // A browser does not let a file load Pagefind's index.
  if (location.protocol === "file:") return reveal("not-served");
  const pagefind = await import(new URL("pagefind/pagefind.js", location.href));
  const { results } = await pagefind.search(question.slice(0, RULE_INDEX.longestQuestion));
  const pages = await Promise.all(results.slice(0, MOST_PAGES).map((result) => result.data()));
  for (const { meta, sub_results: sections } of pages) {
    const best = sections.reduce((one, other) =>
      other.locations.length > one.locations.length ? other : one,
    );
    const title = best.title === meta.title ? meta.title : `${meta.title}: ${best.title}`;
    const excerpt = new DOMParser().parseFromString(best.excerpt, "text/html").body.textContent;
    add("pages", title, best.url, `… ${excerpt} …`);
  }
  document.getElementById("search-results").dataset.done = "";
})();
