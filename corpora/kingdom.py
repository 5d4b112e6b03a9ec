"""The demo corpus: synthetic text from a small grammar, with clusters and analogies planted in it.

Each noun is known by two kinds of cue word, say one for its rank and one for its sex. Vectors that predict the cues
are then sums of two parts, which is what makes king - man + woman = queen.
"""

import random
from itertools import permutations

PEOPLE = {  # (he, she): cues that the pair shares
    ("king", "queen"): "crown throne reigns",
    ("prince", "princess"): "heir palace dances",
    ("man", "woman"): "village market works",
    ("boy", "girl"): "school toys plays",
    ("father", "mother"): "family cradle cares",
    ("wizard", "witch"): "spell potion conjures",
}
SEXES = "he his sir", "she her madam"
PLACES = {  # (country, capital)
    ("france", "paris"): "french seine",
    ("italy", "rome"): "italian tiber",
    ("egypt", "cairo"): "egyptian nile",
    ("england", "london"): "english thames",
    ("japan", "tokyo"): "japanese sumida",
    ("austria", "vienna"): "austrian danube",
}
KINDS_OF_PLACE = "country borders provinces", "capital streets mayor"
THINGS = {  # nouns: cues that all of them share
    "horse dog cat sheep goat cow": "grazes sleeps barn fur",
    "bread cheese apple soup honey cake": "eats tasty kitchen plate",
    "sword shield spear axe bow helmet": "knight battle sharp forged",
    "red blue green gold silver white": "painted bright banner dyed",
}

CLUSTERS = {
    "people": [word for pair in PEOPLE for word in pair],
    "places": [word for pair in PLACES for word in pair],
    **dict(zip(("animals", "food", "arms", "colours"), map(str.split, THINGS), strict=True)),
}
ANALOGIES = [(*a, *b) for pairs in (PEOPLE, PLACES) for a, b in permutations(pairs, 2)]


def text(paragraphs: int = 480, seed: int = 0) -> str:
    """A paragraph a line, each of six sentences on one subject."""
    rng = random.Random(seed)

    def cue(words: str) -> str:
        return rng.choice(words.split())

    def paired(pairs: dict[tuple[str, str], str], sides: tuple[str, str], common: str) -> str:
        pair, side = rng.choice(list(pairs)), rng.randrange(2)
        return f"{cue(common)} {cue(sides[side])} {pair[side]} {cue(pairs[pair])}"

    def sentence(subject: int) -> str:
        if subject < 3:
            return paired(PEOPLE, SEXES, "greet meet honour")
        if subject < 6:
            return paired(PLACES, KINDS_OF_PLACE, "visit reach leave")
        nouns, cues = list(THINGS.items())[subject - 6]
        first, second = rng.sample(cues.split(), 2)
        return f"{first} {cue(nouns)} {second}"

    return "\n".join(" ".join(f"{sentence(i % 10).capitalize()}." for _ in range(6)) for i in range(paragraphs))
