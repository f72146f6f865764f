"""Whether a room's text keeps a creature out of sight at first."""

import re

from saves.modules.contents.words import any_of, is_a, singular, stems

_HIDES = any_of(
    r"hid(?:den|ing) hides?_(?:in|behind|under|among|beneath|here|within|inside|above|on) concealed invisible invisibly"
    r" (?:in|an|to|will|and|they|\w+s)_ambush ambush(?:es|ing) until_disturbed will_summon"
    r" camouflaged disguised unseen submerged buried burrowed out_of_sight lie?s?_in_wait lying_in_wait"
    r" (?:behind|through)_(?:a|the)_(?:secret|concealed|false|curtain|tapestry|illusion)\w* animates? pos(?:es?|ing)_as"
    r" (?:comes?|springs?)_(?:to_life|alive) (?:bursts?|leaps?|springs?|crawls?|jumps?)_(?:out|from|forth|up)"
    r" emerges? rises? drops?_(?:on|onto|down|from|upon) masquerad\w+ pretend\w* materiali[sz]es?"
    r" assembles? blend(?:s|ing)?_in\w*"
    r" (?:in|inside|within)_(?:the_|an?_|each_|their_|\w+_)?(?:niche|coffin|sarcophag|casket|chest|urn)\w*"
    r" (?:niche|coffin|sarcophag|casket)\w*_(?:\w+_)?(?:holds?|contains?|is|are|lies?)"
    r" (?:under|beneath|below)_(?:the_|a_)?(?:\w+_)?(?:water|surface|floor|sand|mud|rubble|bed|sink|straw|refuse|pile)"
    r" (?:is|are)_(?:actually|really|in_fact) opens?_the_\w+_releases?"
    r" underwater lurk(?:s|ing)?(?!_here)"
    r" (?:lives?|nests?|sleeps?|waits?|coiled|curled)_(?:under|beneath|inside|behind)"
    r" arrives? (?:rounds?|turns?|minutes?)_later frees releases awakens? summoned spawns manifests"
    r" enters?_and_attacks? comes?_(?:flying|running|rushing) will_(?:appear|ra?ise)"
)
_IS_A_THING = re.compile(
    r"(?i)\b(?:treasure|coins?|gems?|gold|[0-9] ?[csegp]p|key|loot|pouch|bag|door|lever|compartment|smoke|stairs?"
    r"|sack|purse|scroll|potion|ring|detect|see)\b(?: \w+){0,3} $"
)
# What it does once it has been seen, and where it keeps its things.
_IS_LATER = re.compile(
    r"(?i)hides? .{0,60}\b(?:if|when) (?:attacked|threatened|wounded|losing)|hid\w+ (?:his|her|its|their)"
)
_GOES_ON = re.compile(r"(?:They|It|He|She|These|Each|Both|All|If [^,]{1,80}, (?:they|it|he|she))\b")


def hidden_among(names: list[str], sentences: list[str]) -> set[str]:
    """Those of a room's creatures that its text hides. A cue belongs to the creature that is named nearest to it."""
    hidden = {stem for name in names for stem in stems(name) if is_a(stem, "ambushers")}
    known = {stem for name in names for stem in stems(name)}
    named: list[tuple[int, str]] = []
    for sentence in sentences if names else ():
        words = ((word.start(), singular(word[0])) for word in re.finditer(r"[^\W\d_]+", sentence))
        carried_on = [(0, stem) for _, stem in named[-1:] if _GOES_ON.match(sentence)]
        named = [(at, stem) for at, stem in words if stem in known] or carried_on
        for cue in _HIDES.finditer(sentence) if named else ():
            distance, stem = min((abs(at - cue.start()), stem) for at, stem in named)
            is_thing = _IS_A_THING.search(sentence[max(0, cue.start() - 40) : cue.start()])
            if distance < 90 and not is_thing and not _IS_LATER.match(sentence, cue.start()):
                hidden.add(stem)
    return {name for name in names if stems(name) & hidden}
