"""The vocabulary that all readers share."""


def any_of(words: str) -> str:
    """A pattern for any of these whole words."""
    return rf"(?<![^\W\d])(?=[^\W\d])(?:{'|'.join(words.split())})(?![^\W\d])"


COUNTS = [
    words.split()
    for words in (
        "one first 1st i",
        "two second 2nd ii",
        "three third 3rd iii",
        "four fourth 4th iv",
        "five fifth 5th v",
        "six sixth 6th vi",
    )
]
NUMBER_OF = {word: number for number, words in enumerate(COUNTS, 1) for word in words}
CLASS_WORD = (
    r"(?:ω|w|omega|classe?|klass[ea]?|klasa|clase|cls|класс|类别?|クラス|클래스|sınıf|kelas|lớp|category|group"
    r"|hypothesis|c|α|alpha|action|a|decision|region|r|h)"
)
CLASS = rf"(?<!\w){CLASS_WORD}[ _#]?\d\b(?![.,]\d)"
CLASSES = rf"(?:{CLASS}|\b(?:classes|choose|decide|pick) \d\b(?![.,]\d))(?:(?: and |[/|-])\d\b(?![.,]\d))?"
"""One class, or the pair that a threshold lies between."""
THEREFORE = "⇒|" + any_of(r"so hence thus therefore then giving gives yields i\.e\.? ie")
BECAUSE = any_of("because since as using from by given due where")
DOUBT = any_of("maybe perhaps possibly either alternatively unless versus vs actually")

LITTLE_WORDS = any_of(
    r"the an?(?=\s[a-zω]{3}) my our this that these which it's its it there they all we you"
    r" i(?=\s[a-z]{3}) of at in on for with as be being been has have so hence thus therefore then"
    r" final(?:ly)? just only here think believe get got find found obtain(?:ed)? calculated computed"
    " gives giving yields decides? decided chooses? chosen picks? selects? predicts? assigns? assigned"
    " classif(?:y|ied) belongs? simplif(?:y|ied|ies|ying) expand(?:ed|ing) solving substituting using"
    " after respectively resp"
)
"""Words that join a sentence together, and say nothing about a value."""
QUANTITIES = any_of(
    r"posteriors? priors? probabilit(?:y|ies) likelihoods? evidence risks? costs? loss errors? accuracy rate"
    r" det(?:erminants?)? thresholds? boundar(?:y|ies) roots discriminants? sum(?!\() total"
)
NEUTRAL_NOUNS = any_of(
    "answers? ans results? solutions? values? bayes map decisions? rule classifier samples? points? patients?"
    " function discriminant boundary polynomial equation formula linear quadratic (?:hyper)?plane line"
    " ellipse parabola hyperbola circle"
)
"""The subject's words that take no side, even beside an inequality."""
NOUNS = f"{QUANTITIES}|{NEUTRAL_NOUNS}|" + any_of(
    r"prob chance conditional overall expected average classification correct(?:ly)? reject(?:ed|ion)?"
    r" interval cases? units? time inverse(?!\sof\s[^a-zσ]) covariance matrix vector"
    " bhattacharyya chernoff distance bound"
)
"""The subject's words that say what a value is, and leave it as it stands."""
CHANGES_VALUE = any_of(
    r"not no never [a-z]+n't wrong incorrect or minus negat\w+ opposite complement reciprocal times half"
    r" twice squared cubed per\s?cent thousand\w* million\w* inverted revers\w+ swapped flipped"
    r" (?<=\d\s)first at\s(?:least|most) (?:upper|lower)\s(?:bound|limit)"
    r" plus doubled halved (?:divided|multiplied)\sby(?!\sn\b) (?:of|by)\s(?:two|three|ten)(?!\s[a-z])"
    r" backwards? other\sway outside discard\w* ignore extraneous spurious invalid excluded ruled\sout"
    r" only\sthe\s(?:first|second|last)"
)
