"""The few words of each language that decide a claim: negators, hedges, numbers, units and dates.

Number words, units and dates are listed under their English names.
"""

from dataclasses import dataclass, field

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
COUNTS = [*range(2, 21), *range(30, 101, 10)]  # "One" is left out, since it is often an article.


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Every string is a regular expression for whole words in lower case."""

    negators: str = "(?!)"
    hedges: str = "(?!)"
    numbers: dict[float, str] = field(default_factory=dict)
    scales: dict[float, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    dates: dict[str, str] = field(default_factory=dict)
    bounds_before: dict[str, str] = field(default_factory=dict)
    bounds_after: dict[str, str] = field(default_factory=dict)
    crowds: dict[float, str] = field(default_factory=dict)  # By the least that they can be.
    shares: dict[float, str] = field(default_factory=dict)  # Fractions, by their percentage.
    opening: str = ""  # What else may start a number, such as the "a" of "a million". By default, a scale.
    joiner: str = "(?!)"  # What stands before a further, smaller number word.
    ordinal: str = "(?!)"  # The ending of an ordinal in digits.
    decimal_commas: bool = True


def _counts(words: str) -> dict[float, str]:
    return dict(zip(COUNTS, words.split(), strict=True))


def _dates(words: str) -> dict[str, str]:
    return dict(zip(MONTHS + WEEKDAYS, words.split(), strict=True))


def _plurals(spellings: str) -> dict[str, str]:
    """By the first of each unit's spellings. An underscore is a space."""
    return {
        unit.partition("|")[0]: f"(?:{unit})s?"
        for unit in (unit.replace("_", " ") for unit in spellings.split())
    }


ENGLISH_SCALES = {12.0: "dozen", 1e2: "hundred", 1e3: "thousand", 1e5: "lakh", 1e6: "million|mln|mn"}
ENGLISH_SCALES |= {1e7: "crore|cr", 1e9: "billion|bln|bn", 1e12: "trillion|trn|tn"}
ANY_SCALE = "|".join(ENGLISH_SCALES.values())
ENGLISH_WORDS = Lexicon(
    numbers={0: "zero", 1: "one|first"}
    | _counts(
        "two|second three|third four|fourth five|fifth six|sixth seven|seventh eight|eighth nine|ninth "
        "ten|tenth eleven|eleventh twelve|twelfth thirteen fourteen fifteen sixteen seventeen eighteen "
        "nineteen twenty thirty forty fifty sixty seventy eighty ninety (?!)"
    ),
    scales=ENGLISH_SCALES,
    units=_plurals(
        "basis_point|bp dollar|dlr|usd|\\$ cent|ct euro|eur "
        "pound|stg|gbp|£ rupee|₹ yen|¥ km/h|kph km|kilometre|kilometer m|metre|meter "
        "cm|centimetre|centimeter mm|millimetre|millimeter mile foot|feet|ft inch|inches tonne|ton gram lb "
        "kg|kilogram|kilo mph litre|liter gallon hectare acre minute|min hour|hr day week month year|yr "
        "decade"
    )
    | {"point": "percentage[ -]points?|pp", "percent": "per ?cent|pct|(?-i:pc)"},
    dates={month: f"(?-i:{month[:3]}(?:{month[3:]})?)" for month in MONTHS}
    | {"September": "(?-i:Sep(?:t|tember)?)"}
    | {day: day for day in WEEKDAYS},
    bounds_before={
        "over": "more than|over|at least|above|upwards of|in excess of|exceeds?|tops?(?! (?:19|20)\\d\\d)",
        "under": "less than|fewer than|under|up to|below|at most|no more than",
        "about": "about|around|nearly|almost|roughly|approximately|some|close to|an estimated",
    },
    crowds={24: "dozens", 200: "hundreds", 2e3: "thousands", 2e6: "millions", 2e9: "billions"},
    shares={20: "(?:a|one)[ -]fifth", 25: "(?:a|one)[ -]quarter", 33.3: "(?:a|one)[ -]third"}
    | {40: "two[ -]fifths", 50: "(?:a )?half", 60: "three[ -]fifths", 66.7: "two[ -]thirds"}
    | {75: "three[ -]quarters", 80: "four[ -]fifths"},
    opening=rf"half(?= a (?:{ANY_SCALE}))|a(?= (?:{ANY_SCALE})\b)",
    # After "and", a part with a scale of its own ends a range: "between one million and two million".
    joiner=r"(?<=red|and|ion)(?: and(?! \w+ (?:hundred|[mb]illion)))? |(?<=ty)[ -]",
    ordinal="st|nd|rd|th",
    decimal_commas=False,
)
PORTUGUESE = Lexicon(
    negators=r"n[ãa]o|nunca|jamais|nem|nenhuma?|ningu[ée]m|nada|sem|(?:neg|recus|rejeit)(?:a|am|ou|aram)",
    hedges=r"pode(?:m|r[áã]o?|riam?)?|deve(?:m|r[áã]o?|riam?)?|talvez|poss[ií]vel\w*|prov[áa]vel\w*"
    r"|pretend\w+|planej\w+|estudam?|quer(?:em)?|promete\w*|ameaçam?|tenta(?:m|r|rá)?",
    numbers=_counts(
        "dois|duas tr[êe]s quatro cinco seis sete oito nove dez onze doze treze (?:c|qu)atorze quinze "
        "dez[ea]sseis dez[ea]ssete dezoito dez[ea]nove vinte trinta quarenta cinq[uü]enta sessenta setenta "
        "oitenta noventa cem"
    ),
    scales={1e3: "mil", 1e6: "milhão|milhões|mi", 1e9: "bilh?i?(?:ão|ões)|bi", 1e12: "trilh?i?(?:ão|ões)"},
    units={"percent": "por cento", "dollar": "(?:de )?dólar(?:es)?", "euro": "(?:de )?euros?"}
    | {"real": "(?:de )?reais", "km": "quil[ôó]metros?", "m": "metros?", "kg": "quilos?"},
    dates=_dates(
        "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro "
        "segunda-feira terça(?:-feira)? quarta-feira quinta-feira sexta-feira sábado domingo"
    ),
    bounds_before={
        "over": "mais de|pelo menos|ao menos|no mínimo|acima de",
        "under": "menos de|no máximo|abaixo de",
        "about": "cerca de|quase|aproximadamente|perto de",
    },
    joiner="(?<=nt[ae]) e ",
)
HINDI = Lexicon(
    negators="नही[ंँ]?|न|ना|बिना|बगैर|इनकार|इंकार|खारिज",
    hedges="सक(?:ता|ती|ते)|शायद|संभ(?:व|ावना|ावित)|उम्मीद|आशंका|विचार|अगर|यदि|चाह(?:ता|ती|ते)",
    numbers=_counts(
        "दो तीन चार पा[ंँ]च छह|छः सात आठ नौ दस ग्यारह बारह तेरह चौदह पंद्रह सोलह सत्रह अठारह उन्नीस "
        "बीस तीस चालीस पचास साठ सत्तर अस्सी नब्बे (?!)"
    ),
    scales={1e2: "सौ", 1e3: "हज़?ार", 1e5: "लाख", 1e6: "मिलियन", 1e7: "करोड़?", 1e9: "अरब|बिलियन"},
    units={"percent": "प्रतिशत|फ़?ीसदी", "rupee": "रुप(?:ये|ए|या)", "dollar": "डॉलर", "km": "किलोमीटर|किमी"},
    dates=_dates(
        "जनवरी फ़?रवरी मार्च अप्रैल मई जून जुलाई अगस्त सितंबर|सितम्बर अक्टूबर|अक्तूबर नवंबर|नवम्बर "
        "दिसंबर|दिसम्बर सोमवार मंगलवार बुधवार गुरुवार शुक्रवार शनिवार रविवार"
    ),
    bounds_before={"over": "कम से कम", "about": "लगभग|क़?रीब"},
    bounds_after={"over": "से (?:अधिक|ज़?्यादा)", "under": "से कम"},
)
TAMIL = Lexicon(
    # A verb is negated by its ending, and a case ending may follow a unit or a date.
    negators=r"\w*[இி]ல்லை\w*|அல்ல|இல்லா\w+|\w{2,}ாது|\w*மாட்ட(?:ார்|ார்கள்|ேன்|ோம்)|மறு(?:த்த|ப்பு)\w*",
    hedges=r"\w+லாம்|\w*க்கூடும்|வாய்ப்பு\w*|ஒருவேளை|திட்டமி\w+|எதிர்பார்\w+",
    numbers=_counts(
        "இரண்டு மூன்று நான்கு ஐந்து ஆறு ஏழு எட்டு ஒன்பது பத்து பதினொன்று பன்னிரண்டு பதின்மூன்று பதினான்கு "
        "பதினைந்து பதினாறு பதினேழு பதினெட்டு பத்தொன்பது இருபது முப்பது நாற்பது ஐம்பது அறுபது எழுபது எண்பது "
        "தொண்ணூறு நூறு"
    ),
    scales={1e3: r"ஆயிர\w+", 1e5: r"இ?லட்ச(?!ிய)\w*", 1e6: r"மில்லியன\w+", 1e7: r"கோடி\w*", 1e9: r"பில்லியன\w+"},
    units={"percent": r"சதவ[ீி]\w+|விழுக்காடு", "rupee": r"ரூபா\w+", "dollar": r"டாலர\w+"},
    dates=_dates(
        r"ஜனவரி\w* பிப்ரவரி\w* மார்ச்\w* ஏப்ரல\w+ மே ஜூன\w+ ஜூலை\w* ஆகஸ்ட\w+ செப்டம்பர\w+ அக்டோபர\w+ நவம்பர\w+ "
        r"டிசம்பர\w+ திங்க[ளட]\w+ செவ்வாய\w+ புதன\w+ வியாழ\w+ வெள்ளிக்கிழமை\w* சனிக்கிழமை\w* ஞாயி\w+"
    ),
    bounds_before={"over": "குறைந்தது", "about": "சுமார்|கிட்டத்தட்ட"},
    bounds_after={"over": r"-?\w*க்கும் (?:மேற்பட்ட|மேல|அதிக)\w*"},
)
LEXICONS = {
    "en": ENGLISH_WORDS,
    "pt": PORTUGUESE,
    "hi": HINDI,
    "ta": TAMIL,
    "de": Lexicon(r"nicht|nichts|nie|niemals|niemand|kein(?:e[mnrs]?)?|ohne"),
    "es": Lexicon(r"no|nunca|jamás|ni|ning[úu]n[oa]?|nadie|nada|sin"),
    "fr": Lexicon(r"pas|jamais|aucune?|rien|ni|sans"),
    "it": Lexicon(r"non|mai|nessun[oa]?|niente|nulla|senza"),
    "nl": Lexicon(r"niet|niets|nooit|geen|niemand|zonder"),
    "ru": Lexicon(r"не|нет|ни|без"),
}
NO_LEXICON = Lexicon()
