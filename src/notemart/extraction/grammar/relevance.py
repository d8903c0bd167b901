"""Whether words are on the report type's subject, or about something else, as most of a letter is.

A sentence with one of the type's `keywords` is on the subject, and opens a passage. That goes on until a sentence turns
to the patient or to something `elsewhere`, or until too many unknown words have gone by. Its structures end with it.
"""

from notemart.extraction.grammar.clause import BACK, FORWARD, VERBS, Clause, Topic

# Unknown words, since the last sentence that named a structure or had a keyword.
MOST_WORDS = 9
MOST_WORDS_UNDER_A_HEADING = 30
MOST_WORDS_BEFORE_ANY_STRUCTURE = 2
PERSONS = {"he", "she", "his", "her", "him", "patient", "pt"}
VERB_AND_ADVERB_ENDINGS = ("ed", "ing", "ly")


def continues_the_passage(clause: Clause, is_before_a_keyword: bool) -> bool:
    """Whether a sentence is to be read. One that is about something else ends the passage."""
    topic, has_keywords = clause.topic, bool(clause.lexicon.type.keywords)
    if clause.has_keyword or (clause.structures and (topic.structures or not has_keywords)):
        topic.unknown_words = 0
        return True
    if topic.unknown_words is None:
        if has_keywords and not is_before_a_keyword:
            return False
        topic.unknown_words = 0

    words = [word for word in clause.of_kind("word", range(clause.size)) if len(clause.text(word)) > 1]
    topic.unknown_words += len(words)
    is_about_a_person = not PERSONS.isdisjoint(clause.texts(words))
    if topic.heading or topic.heading_side:
        goes_on = topic.unknown_words <= MOST_WORDS_UNDER_A_HEADING and not _is_labelled_as_something_else(clause)
    else:
        most_words = MOST_WORDS if topic.structures else MOST_WORDS_BEFORE_ANY_STRUCTURE
        goes_on = topic.unknown_words <= most_words and not any(is_elsewhere(clause, word) for word in words)
    if goes_on and not is_about_a_person:
        return True
    _end_the_passage(topic)
    return not has_keywords  # without keywords, what needs no structure is read anywhere


def is_said_of_something_else(clause: Clause, name: int) -> bool:
    """As "stenosis" is in "spinal stenosis", "stenosis of the right carotid" and "the carotid shows stenosis"."""
    if not clause.lexicon.type.keywords or "word" not in clause.kinds:
        return False
    if is_elsewhere(clause, name - 1):
        return True
    if clause.is_a_keyword(name):
        return False
    if not clause.structures and not clause.topic.heading and not clause.topic.heading_side:
        return any(is_elsewhere(clause, position) for position in range(clause.size))
    for position in clause.walk(name, FORWARD, ("word", "of", "side", "grade", "link")):
        if is_elsewhere(clause, position):
            return True
        if position > name + 4 or clause.text(position) in (*VERBS, "to", "as", "-"):
            break
    foreign = clause.lexicon.type.foreign
    over = ("word", "structure", "of", "side", "grade", "link", "colon", "break", "number")
    for position in clause.walk(name, BACK, over):
        if clause.lexicon.is_elsewhere(clause.text(position)) and clause.value(position) in (None, *foreign):
            return True
        if clause.kinds[position] == "structure" or clause.text(position) in (";", "but", "there"):
            break
    return False


def takes_up_a_subject_again(clause: Clause, name: int) -> bool:
    """Whether a measure is so plainly the report type's that it can be of a structure from an earlier passage."""
    return clause.is_a_keyword(name) and not any(is_elsewhere(clause, position) for position in range(name))


def is_doubtful(clause: Clause, name: int) -> bool:
    """Whether nothing but the passage ties a name to the subject, and an unknown word may say whose it is."""
    topic = clause.topic
    if not clause.lexicon.type.keywords or clause.has_keyword or clause.structures:
        return False
    if topic.heading or topic.heading_side or "side" in clause.kinds:
        return False
    neighbours = [clause.text(position) for position in (name - 1, name + 1) if clause.kind(position) == "word"]
    return any(len(word) > 2 and not word.endswith(VERB_AND_ADVERB_ENDINGS) for word in neighbours)


def is_elsewhere(clause: Clause, position: int) -> bool:
    return clause.kind(position) == "word" and clause.lexicon.is_elsewhere(clause.text(position))


def _is_labelled_as_something_else(clause: Clause) -> bool:
    """As in "Medications: ..."."""
    label = list(clause.walk(-1, FORWARD, ("word", "join", "side", "of", "link")))
    return clause.kind(len(label)) in ("colon", None) and any(is_elsewhere(clause, word) for word in label)


def _end_the_passage(topic: Topic) -> None:
    topic.unknown_words = topic.measured = None
    topic.left_behind.update(topic.structures)
    topic.structures, topic.heading = [], []
    topic.side, topic.heading_side = topic.heading_side or topic.side, None
