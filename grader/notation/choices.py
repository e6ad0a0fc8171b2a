"""Read one option, among the reasons and contrasts that students give with it."""

import re

from ...exercises.forms import Form
from . import prose
from .brackets import GROUP
from .chains import COMPARISON
from .mentions import MARK, indices, not_an_option, respelled, with_marks
from .precedence import DECIMAL
from .reading import Unreadable
from .refusals import Hedge
from .words import DOUBT, LITTLE_WORDS, QUANTITIES, THEREFORE, any_of

_RULES = (
    any_of(r"map max(?:imum)?\sa.posteriori min(?:imum)?.error"),
    any_of(r"mle? max(?:imum)?.likelihood"),
    any_of(r"nearest.mean"),
)
_RULE = "|".join(_RULES)
_FILLER = re.compile(
    "|".join(
        (
            _RULE,
            any_of("(?:high|larg|great|bigg)(?:est|er) max(?:imum|imal|imi[sz]es)? most more")
            + " (?:the )?"
            + any_of("posterior(?:.probability)? probab(?:le|ility) likely likelihood density discriminant"),
            any_of("(?:low|small)(?:est|er) least less min(?:imum|imal|imi[sz]es)?")
            + "[ -](?:the )?(?:conditional |expected )?"
            + any_of("risky? cost(?:ly)? loss error"),
            r"\A(?:the|this) (?!wrong|worst|other|opposite|loser)[a-z]+(?= (?:is|belongs|should))",
            r"'[sd]\b",
            LITTLE_WORDS,
            any_of(
                "i an? x_?0 x point sample observation pattern vector patient person fish message"
                " (?:e-?)?mail item case answer ans final result decision deciding choos(?:e|ing)"
                " chose choice go prediction classif(?:ier|ies|ication) label(?:l?ed)? accept(?:s|ed)?"
                " diagnos[ei][sd]? (?:treat|mark|flag|declar|prefer)(?:e?[sd]|red|e)?"
                " lies falls goes comes is are do does"
                " would should will must takes? taken says? to into from under by classe? klasse clase"
                " category action option region zone interval bayes rule optimal best safest cheapest correct"
                " wins winner favou?r(?:s|ed)? number nr conic section type boundary curve shape"
                " straight single rotated tilted clearly definitely obviously slightly much and but"
                " α ω w y ŷ ŵ c d k r argmax"
                " argmin still again now rather probably also too omega bound tight(?:er|est) better one"
                " la le el die der une?a? eine?"
            ),
            r"(?<!\w)(?:\d*\.\d+%?|\d+%)|[-=:∈/*.!'#_^|\[\]{}() ]",
        )
    )
)
_LOSES = any_of(
    r"wrong false incorrect looser weaker worse worst excluded ruled\sout unlikely"
    r" (?:less|least)\s(?:likely|probable|tight) (?:high|larg)e(?:r|st)\s(?:risk|cost)\Z other\sone\Z"
)
_NEGATED = re.compile(
    "(?:"
    + any_of(
        r"not no non never nor neither than over instead\sof except without outside unlike cannot [a-z]+n't"
    )
    + r"|\b(?:(?:any|every)\w*|all)(?: class(?:es)?)? but"
    + r"|[≠¬∉!])[ -]?"
    + rf"(?:{any_of('a an the in to be of from need belong choose decide accept class map ml')} )*"
    + rf"{MARK}|\bdegenerate {MARK}|{MARK} is {_LOSES}"
)
_FORMULA = rf"(?<!\w)(?:(?:p|pr|g|d|f|h)_?\d? ?|r ?|r_?\d|risk|posterior)(?:{GROUP}|\[[^\]]*\])"
_TERM = rf"(?:{_FORMULA}|\b[gprd]_?\d\b|\b(?:[gpszτ]|x_?0)\b|(?<![\w.])-?{DECIMAL}(?:/\d+|%)?)"
_AGAINST = r" (?:vs\.?|versus|against|compared (?:to|with)) "
_WORKING = re.compile(
    rf"(?!(?:d|x_?0) ?= ?\d\Z){_TERM}(?: ?[=<>] ?{_TERM})+|{_FORMULA}"
    r"|\br_?\d is (?:the )?(?:smallest|lowest|least|minimum)(?=.*\d)"
    rf"|\b(?:risk|cost|loss|posterior|probability)(?: of| is| ?=)? ?{DECIMAL}%?"
)
_FIGURES_COMPARED = re.compile(rf"(?<=[\d%]){_AGAINST}(?=-?\d*\.\d|\d+%)")
_CONCLUDES = rf"{THEREFORE}|{any_of('decide choose')}|\. "
_REASON = re.compile(
    any_of(rf"because since as(?!\s(?:an?\s|class\s)?{MARK}(?!\s(?:has|is))) due given (?:al)?though despite")
    + rf".*?(?={_CONCLUDES}|[,;] ?(?:[^\W\d]+ ){{0,4}}{MARK}\W*\Z|\Z)|"
    + rf"{any_of('which whose')}(?! is {_LOSES}).*?(?={_CONCLUDES}|[,;]|\band {MARK}|\Z)|"
    + rf"{any_of('using with')}.*?(?={_CONCLUDES}|[,;]|(?<!than )(?<!for )(?<!of ){MARK}|\Z)"
)
_CLAUSE_END = re.compile(rf"[,;\n()]|\.(?!\d)| - |{THEREFORE}|{any_of('but whereas while')}")
_UNSURE = re.compile(rf"{DOUBT}|{any_of('or both tied? otherwise else')}")
_OFFERS_ANOTHER = re.compile(any_of(r"could might may possible as\swell too(?!\s[a-z]) sorry"))
_NOT = re.compile(any_of("not no never [a-z]+n't"))
_SPEAKS_OF_WORKING = re.compile(rf"{QUANTITIES}|{_RULE}|{any_of('τ cut enough confident close near')}")
_STRAY_CLASS = re.compile(r"\W*(?:(?:ω|w|omega|class|c)[ _]?)?\d+[^\w%]*")


def read_choice(text: str, form: Form) -> int:
    marked = with_marks(text, form)
    if re.fullmatch(MARK, marked):
        return indices(marked)[0]
    marked = with_marks(_without_working(respelled(text, form), form), form)
    marked = re.sub(r"_(?=[a-z]{2})", " ", marked)
    if _UNSURE.search(marked) or (len(set(indices(marked))) > 1 and _OFFERS_ANOTHER.search(marked)):
        raise Hedge()
    marked = _REASON.sub(";", _without_other_rule(marked))
    denied = {index for negation in _NEGATED.findall(marked) for index in indices(negation)}
    marked = _NEGATED.sub(";", marked)
    named: set[int] = set()
    for clause in map(str.strip, _CLAUSE_END.split(marked)):
        if not re.sub(MARK, "", _FILLER.sub("", clause)):
            named.update(indices(clause))
        elif indices(clause) and not _is_comparison(clause):
            raise Hedge() if len(set(indices(marked))) > 1 else not_an_option(text, form)
        elif _STRAY_CLASS.fullmatch(clause) or (_is_denial(clause) and not denied):
            raise not_an_option(text, form)
    if len(named) > 1:
        raise Hedge("this names several options")
    if not named and denied:
        raise Unreadable("it says what is not chosen; name the option that is")
    if not named or named & denied:
        raise not_an_option(text, form)
    return named.pop()


def _without_working(text: str, form: Form) -> str:
    if not form.classes:
        # Of two bounds the smaller wins. Of two classes it may be a risk or a posterior that is smaller.
        text = re.sub(r"\b(?:small|low)e(?:r|st)\b", "tighter", text)
        text = re.sub(r"\b(?:larg|high|bigg)e(?:r|st)\b", "looser", text)
    return _WORKING.sub(";", _FIGURES_COMPARED.sub(" ", text.replace("^(2)", "^")))


def _without_other_rule(marked: str) -> str:
    """In `3, but MAP gives 1` the answer is the option that comes first and is put down to no rule."""
    first = re.search(MARK, marked)
    end = first and _CLAUSE_END.search(marked, first.end())
    cited = [rule for rule in _RULES if re.search(rule, marked)]
    if not end or len(cited) != 1 or re.search(_RULE, marked[: end.start()]):
        return marked
    citation = rf"(?:{MARK} (?:under|by|with|for) (?:the )?)?{cited[0]}(?: \({MARK}\)|[^,;()]*)"
    return marked[: end.start()] + re.sub(citation, ";", marked[end.start() :])


def _is_denial(clause: str) -> bool:
    """Whether a clause that names no option takes back the one beside it."""
    return bool(re.search(_LOSES, clause) or (_NOT.search(clause) and not _SPEAKS_OF_WORKING.search(clause)))


def _is_comparison(clause: str) -> bool:
    """In x1 + x2 > 1, the 1 is a number and not a class."""
    return bool(COMPARISON.search(clause)) and not prose.has_word(clause)
