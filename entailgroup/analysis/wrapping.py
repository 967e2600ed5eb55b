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
    r"(?:[A-Z][\w.'’]* ){0,3}(?:\w*News|Post|Times|Radio|TV|Herald|Journal|Tribune|Gazette|Daily|Press"
    r"|Channel|Chronicle|Observer|Guardian|Telegraph|Reuters|Bloomberg|AP|AFP|BBC|CNN|CBS|NBC|ABC)"
    r"(?: \d\d?)?(?:$| [-|]|:)"
    r"|\w+\.(?:com|COM|net)\b"
    r"|(?:FOX|CBS|NBC|ABC) ?(?:\d\d? [A-Z]\w+|[A-Z]\w+ \d\d?|\d\d?)(?:$| [-|])"
    r"|[KW][A-Z]{3}(?:-TV|\d*)(?:$| [-|]| TV|:)"
)
LEAST_WORDS = 3


def unwrap(text: str) -> str:
    """The headline itself. Other text comes back unchanged."""
    bare = text
    while tag := WIRE_TAG.match(bare):
        bare = bare[tag.end() :]
    bare = bare.removesuffix("...").removesuffix("…").rstrip()
    bare = UPDATE_NUMBER.sub("", bare)
    for dash in DASH.finditer(bare[:200]):
        if (
            not bare.isupper()
            and OUTLET.match(bare, dash.end())
            and bare.count(" ", 0, dash.start()) >= LEAST_WORDS - 1
        ):
            return bare[: dash.start()]
    return bare or text
