// The steps of scout_rules/clauses/search.py, on its words and weights. A test holds the two equal.
// RULE_INDEX is written when the site is built, and Stemmer is Snowball's, which Sphinx ships.

const findRules = (() => {
  const index = RULE_INDEX;
  const ids = Object.keys(index.clauses);
  const phrases = new Map(Object.entries(index.phrases));
  const groups = new Map(Object.entries(index.groups));
  const weights = new Map(Object.entries(index.weights));
  const ignored = new Set(index.ignored);
  const stemmer = new Stemmer();
  const unique = (items) => [...new Set(items)];

  function fold(text) {
    const plain = text.slice(0, index.longestQuestion).normalize("NFKC").toLowerCase();
    return plain.replace(/[\u2010-\u2014\u2212]/g, "-").replace(/\s+/g, " ").trim();
  }

  function inOurWords(question) {
    const typed = question.match(new RegExp(index.token, "g")) ?? [];
    const tokens = typed.map((token) => stemmer.stemWord(token));
    const words = [];
    for (let start = 0; start < tokens.length; ) {
      let stop = Math.min(start + index.longestPhrase, tokens.length);
      const word = () => phrases.get(tokens.slice(start, stop).join(" "));
      while (stop > start + 1 && !word()) stop -= 1;
      words.push(word() ?? tokens[start]);
      start = stop;
    }
    return words;
  }

  function namedBy(question) {
    const looseId = /([a-z]+)[ _-]*([0-9]+)/g;
    const isOnlyIds = !question.replace(looseId, "").replace(/[ ,]/g, "");
    const found = [...question.matchAll(isOnlyIds ? looseId : /([a-z]+)-([0-9]+)/g)];
    const named = found.map(([, name, number]) => `${name}-${number}`.toUpperCase());
    return unique(named).filter((id) => ids.includes(id));
  }

  function group(name = "") {
    return ids.filter((id) => id.split("-")[0] === name.toUpperCase());
  }

  function askedByCards(words) {
    const numbers = words.map((word) => (index.sets.includes(word) ? word : "|")).join(" ");
    const rows = numbers.split("|").map((row) => row.trim()).filter(Boolean);
    const sets = rows.map((row) => index.sets.indexOf(row));
    if (sets.includes(-1)) return ["SET-3"];
    const isContest = ["beat", "on"].some((word) => words.includes(word));
    if (rows.length !== 2 || !(isContest || rows.some((row) => row.includes(" ")))) return [];
    return [`RANK-${index.deciding[sets[0]][sets[1]]}`];
  }

  function ranked(terms) {
    const pairs = terms.slice(1).map((term, place) => `${terms[place]}|${term}`);
    const scores = new Map();
    for (const feature of unique([...terms, ...pairs])) {
      for (const [id, weight] of Object.entries(weights.get(feature) ?? {})) {
        scores.set(id, (scores.get(id) ?? 0) + weight);
      }
    }
    const unknown = unique(terms).filter((term) => !weights.has(term) && !/^\d+$/.test(term));
    const best = Math.max(0, ...scores.values());
    if (best < (index.leastScores[unknown.length] ?? index.leastScores.at(-1))) return [];
    const close = [...scores.keys()].filter((id) => scores.get(id) >= index.leastShare * best);
    return close.sort((one, other) => scores.get(other) - scores.get(one));
  }

  return (typed) => {
    const question = fold(typed);
    const named = namedBy(question);
    if (named.length) return named;
    const words = inOurWords(question);
    const terms = words.filter((word) => /^[ -~]+$/.test(word) && !ignored.has(word));
    const wholeGroup = [group(question), group(groups.get(terms.join(" ")))].find((g) => g.length);
    return wholeGroup ?? unique([...askedByCards(words), ...ranked(terms)]).slice(0, index.mostAnswers);
  };
})();
