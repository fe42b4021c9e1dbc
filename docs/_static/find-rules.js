// The steps of scout_rules/clauses/search.py, on its words and weights. A test holds the two equal.
// The build writes RULE_INDEX and editDistance. Stemmer is Snowball's, which Sphinx ships.

const { findRules, searchedFor } = (() => {
  const index = RULE_INDEX;
  const ids = Object.keys(index.clauses);
  const [phrases, groups, weights, spellings, simplified] = [
    index.phrases, index.groups, index.weights, index.spellings, index.simplified,
  ].map((table) => new Map(Object.entries(table)));
  const ignored = new Set(index.ignored);
  const stemmer = new Stemmer();
  const singleWords = [...spellings.keys()].filter((word) => !word.includes(" "));
  const stems = new Set(singleWords.map((word) => stemmer.stemWord(word)));
  const unique = (items) => [...new Set(items)];
  const findAll = (pattern, text) => text.match(new RegExp(pattern, "g")) ?? [];

  function fold(text) {
    const plain = text.slice(0, index.longestQuestion).normalize("NFKC").toLowerCase();
    const marks = plain.replace(/[\u2010-\u2014\u2212]/g, "-").replace(/[\u2018\u2019]/g, "'");
    return marks.replace(/\s+/g, " ").trim();
  }

  function meant(before, typed, after) {
    if (!/^[a-z]{2,}$/.test(typed) || stems.has(stemmer.stemWord(typed))) return typed;
    const likelihood = (word) => {
      const signs = [[...typed].every((letter) => word.includes(letter))];
      signs.push(spellings.has(`${before} ${word}`), spellings.has(`${word} ${after}`));
      return spellings.get(word) * index.likelier ** signs.filter(Boolean).length;
    };
    const isAt = (steps) => (word) =>
      Math.abs(word.length - typed.length) <= steps && editDistance?.(typed, word).steps === steps;
    let near = [...spellings.keys()].filter(isAt(1));
    if (!near.length && typed.length >= index.longWord) near = singleWords.filter(isAt(2));
    return near.sort((one, other) => likelihood(other) - likelihood(one))[0] ?? typed;
  }

  function searchedFor(typed) {
    const words = ["", ...findAll(index.word, fold(typed)), ""];
    let place = 0;
    return fold(typed).replace(new RegExp(index.word, "g"), () => meant(...words.slice(place++)));
  }

  function inOurWords(question) {
    const typed = findAll(index.token, question);
    const tokens = typed.map((token) => simplified.get(token) ?? stemmer.stemWord(token));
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

  function termsOf(question) {
    return inOurWords(question).filter((word) => !ignored.has(word) && !word.match(index.kana));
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
    const isCards = (row) => words.match(index.aboutSets) || row.length > 2;
    const rows = findAll(index.row, words).filter(isCards).map((row) => findAll(index.value, row));
    const sets = rows.map((row) => index.sets.indexOf(row.join(" ")));
    if (sets.includes(-1)) return ["SET-3"];
    if (rows.length === 2 && (/\b(beat|on)\b/.test(words) || rows.some((row) => row.length > 1))) {
      return [`RANK-${index.deciding[sets[0]][sets[1]]}`];
    }
    return words.match(index.bySize) ? ["RANK-1"] : [];
  }

  function isAboutTheRules(typed, meant) {
    const givesTerm = meant.some((term) => !typed.includes(term));
    const terms = givesTerm && !unknownWords(meant) ? meant : typed;
    const least = index.leastScores[unknownWords(terms)] ?? index.leastScores.at(-1);
    return Math.max(0, ...scoresOf(terms).values()) >= least;
  }

  function unknownWords(terms) {
    const unknown = unique(terms).filter((term) => !weights.has(term) && !/^\d+$/.test(term));
    return Math.floor(unknown.reduce((sum, term) => sum + (/^[ -~]/.test(term) ? 3 : 1), 0) / 3);
  }

  function ranked(terms) {
    const scores = scoresOf(terms);
    const least = index.leastShare * Math.max(...scores.values());
    const close = [...scores.keys()].filter((id) => scores.get(id) >= least);
    return close.sort((one, other) => scores.get(other) - scores.get(one));
  }

  function scoresOf(terms) {
    const pairs = terms.slice(1).map((term, place) => `${terms[place]}|${term}`);
    const sums = new Map();
    for (const feature of unique([...terms, ...pairs])) {
      for (const [id, weight] of Object.entries(weights.get(feature) ?? {})) {
        sums.set(id, (sums.get(id) ?? 0) + weight);
      }
    }
    const held = (id) => unique(terms).filter((term) => id in (weights.get(term) ?? {})).length;
    const most = Math.max(...ids.map(held));
    return new Map([...sums].map(([id, sum]) => [id, sum * Math.sqrt(held(id) / most)]));
  }

  function findRules(typed) {
    const question = searchedFor(typed);
    const terms = termsOf(question);
    const whole = [namedBy(question), group(question), group(groups.get(terms.join(" ")))];
    const byCards = askedByCards(inOurWords(question).join(" "));
    const byWords = isAboutTheRules(termsOf(fold(typed)), terms) ? ranked(terms) : [];
    const best = unique([...byCards, ...byWords]).slice(0, index.mostAnswers);
    return whole.find((found) => found.length) ?? best;
  }

  return { findRules, searchedFor };
})();
