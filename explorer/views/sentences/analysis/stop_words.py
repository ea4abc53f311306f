"""The English words that hold a sentence together, and do not say what it is about."""

KINDS = {
    "determiners": """
        a all an another any both each either enough every few former latter least less many more
        most much neither no none other others own same several some such that the these this
        those""",
    "pronouns": """
        anyone anything everyone everything he her hers herself him himself his i it its itself me
        mine my myself nobody nothing our ours ourselves she someone something their theirs them
        themselves they us we you your yours yourself yourselves""",
    "question words": """
        how what whatever when whence whenever where whereas wherever whether which while whither
        who whoever whole whom whose why""",
    "prepositions": """
        about above across after against along among amongst around as at before behind below
        beside besides between beyond by down during except for from in into of off on onto out
        over per since through throughout to toward towards under until up upon via with within
        without""",
    "conjunctions": "although and because but if nor or so than though unless yet",
    "auxiliaries": """
        am are be been being can cannot could did didn't do does don't done had has have i'm is it's
        may might must shall should was were will would""",
    "light verbs": """
        became become becomes becoming call find found get give go keep made put said see seem
        seemed seeming seems show take""",
    "adverbs": """
        afterwards again almost alone already also always anyhow anyway anywhere back else elsewhere
        even ever everywhere further hence here however indeed just meanwhile moreover mostly never
        nevertheless next not now nowhere often oh once only otherwise perhaps please rather somehow
        sometimes somewhere still then thence there therefore thus together too very well""",
    "numbers": """
        one two three four five six seven eight nine ten eleven twelve fifteen twenty forty fifty
        sixty hundred first third last""",
}
STOP_WORDS = frozenset(word for words in KINDS.values() for word in words.split())
