"""Words of opposite sense in news, beyond WordNet's few antonyms."""

from collections import defaultdict
from functools import cache

from entailgroup.analysis.words import stem

# On each line, the words before the bar are much alike, and each is the opposite of those after it.
SCALES = """
rise climb gain jump surge soar grow rally | fall drop decline slide slip plunge tumble sink shrink dip slump
raise increase boost lift hike expand | cut lower reduce slash trim decrease
win | lose
victory triumph | defeat loss
profit | loss
surplus | deficit
beat top exceed | miss
approve accept pass back endorse support | reject oppose block veto refuse
allow permit legalize | ban forbid prohibit outlaw
confirm admit acknowledge | deny dispute
uphold | overturn quash
convict | acquit clear
guilty | innocent
arrest detain jail capture | release free
custody recapture | large loose
hire appoint recruit | fire sack dismiss
join enter | leave quit exit
open reopen | close shut
start begin launch resume | end stop halt suspend cancel
buy acquire purchase | sell
import | export
lend | borrow
praise hail welcome defend | criticize slam condemn attack blast
strengthen tighten toughen | weaken loosen ease relax
improve | worsen
accelerate speed | slow
succeed | fail
success hit | failure flop
survive | die
alive | dead
agree | disagree
include add | exclude remove
arrive | depart
marry | divorce
love like | hate dislike
help | hurt harm
build | demolish destroy
lead | trail
advance | retreat
high record peak | low
higher | lower
highest | lowest
strong robust | weak
stronger | weaker
better | worse
best | worst
good positive upbeat | bad negative gloomy
big large huge major | small tiny minor
more | less fewer
most | least
up | down
above | below
before | after
early | late
first | last
long | short
fast quick rapid | slow
cheap | expensive costly
rich wealthy | poor
safe | unsafe dangerous
legal lawful | illegal unlawful
true real genuine | false fake
likely | unlikely
possible | impossible
public | private
new | old
young | elderly
hot warm | cold cool
north northern | south southern
east eastern | west western
man | woman
boy | girl
son | daughter
father | mother
husband | wife
brother | sister
ally friend | enemy rival foe
war | peace
majority | minority
optimistic | pessimistic
"""


@cache
def scales() -> list[tuple[list[str], list[str]]]:
    sides = (line.partition(" | ") for line in SCALES.strip().splitlines())
    return [(one.split(), other.split()) for one, _, other in sides]


@cache
def contrary_stems() -> dict[str, set[str]]:
    contrary: dict[str, set[str]] = defaultdict(set)
    for ends in scales():
        for one, other in (ends, ends[::-1]):
            for word in one:
                contrary[stem(word)].update(map(stem, other))
    return dict(contrary)
