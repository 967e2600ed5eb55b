"""Strip what feeds wrap around a headline: wire tags, outlet names and a cut-off end."""

import re

WIRE_TAG = re.compile(
    r"^(?:(?:UPDATE|WRAPUP|RPT|CORRECTED|REFILE|EXCLUSIVE)(?: \d+)?-"
    r"|(?i:update(?: \d+)?|breaking(?: news)?|exclusive|just in|video|watch|photos):) ?"
)
UPDATE_NUMBER = re.compile(r"^\d(?:st|nd|rd|th) L[dD]: | -- (?:\d(?:st|nd|rd|th) )?Update$")
# What follows a dash may be part of the story, such as its town, so it goes only if it names an outlet.
DASH = re.compile(" [-–—|] ")
OUTLET = re.compile(
    r"\b(?:\w*News|Post|Times|Radio|TV|Herald|Journal|Tribune|Gazette|Daily|Press|Channel|Chronicle|Observer"
    r"|Guardian|Telegraph|Reuters|Bloomberg|AP|AFP|BBC|CNN|CBS|NBC|ABC|[KW][A-Z]{3}\d*)\b|\w\.com\b"
)
OUTLET_WORDS = 4  # An outlet's name shows itself within this many words.
LEAST_WORDS = 3


def unwrap(text: str) -> str:
    """The headline itself. Other text comes back unchanged."""
    bare = text
    while tag := WIRE_TAG.match(bare):
        bare = bare[tag.end() :]
    bare = bare.removesuffix("...").removesuffix("…").rstrip()
    bare = UPDATE_NUMBER.sub("", bare)
    for dash in DASH.finditer(bare[:200]):
        opening = bare[dash.end() :].split()[:OUTLET_WORDS]
        is_name = not any(word.islower() and len(word) > 3 for word in opening) and not bare.endswith(".")
        if (
            is_name
            and OUTLET.search(" ".join(opening))
            and bare.count(" ", 0, dash.start()) >= LEAST_WORDS - 1
        ):
            return bare[: dash.start()]
    return bare or text
