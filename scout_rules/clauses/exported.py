"""The search as plain data, for the site. Its script holds no rule and no word of its own."""

from scout_rules.clauses import search, spelling, vocabulary
from scout_rules.rules.sets import all_sets


def search_data() -> dict[str, object]:
    """What docs/_static/find-rules.js reads."""
    return {
        "word": spelling.WORD,
        "spellings": spelling.spellings(),
        "longWord": spelling.LONG_WORD,
        "likelier": spelling.LIKELIER,
        "token": vocabulary.TOKEN,
        "kana": vocabulary.KANA,
        "simplified": vocabulary.simplified(),
        "phrases": vocabulary.phrases(),
        "longestPhrase": vocabulary.LONGEST_PHRASE,
        "ignored": sorted(vocabulary.ignored()),
        "groups": search.group_names(),
        "weights": search.weights(),
        "leastScores": search.LEAST_SCORES,
        "leastShare": search.LEAST_SHARE,
        "longestQuestion": search.LONGEST_QUESTION,
        "mostAnswers": search.MOST_ANSWERS,
        "value": search.VALUE,
        "row": search.ROW,
        "aboutSets": search.ABOUT_SETS,
        "bySize": search.BY_SIZE,
        "sets": [" ".join(map(str, values)) for values in all_sets()],
        # For each pair of sets, the last digit of the RANK clause that decides between them.
        "deciding": [
            "".join(search.deciding_clause(one, other)[-1] for other in all_sets())
            for one in all_sets()
        ],
    }
