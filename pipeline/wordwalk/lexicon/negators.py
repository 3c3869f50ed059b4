"""The words for not, no, never and without. A phrase that has one is not composed, since that would drop the negation.

The list is model-labelled. A language that it lacks has its wordnet's words for `not` and `never`.
"""

NEGATORS = {
    "ar": "لا ليس غير بدون بلا لم لن دون عدم", "bg": "не без никога ни", "ca": "no sense mai ni cap",
    "cs": "ne bez není nikdy", "da": "ikke uden ingen aldrig", "de": "nicht ohne kein keine keinen keiner nie niemals",
    "el": "δεν μη μην όχι χωρίς ποτέ", "es": "no sin nunca ni ningún ninguna", "et": "ei ilma mitte",
    "eu": "ez gabe gabeko", "fi": "ei ilman", "fr": "pas sans non ne jamais aucun aucune ni", "gl": "non sen nunca nin",
    "he": "לא ללא בלי אין בלתי אי", "hr": "ne bez nije nikad", "id": "tidak tak bukan tanpa non",
    "is": "ekki án aldrei", "it": "non senza mai nessun nessuna né", "ja": "ない なし 無し 非 不 無",
    "lt": "ne be niekada", "ms": "tidak tak bukan tanpa", "nb": "ikke uten ingen aldri",
    "nl": "niet zonder geen nooit", "nn": "ikkje utan ingen aldri", "pl": "nie bez nigdy", "pt": "não sem nunca nem",
    "ro": "nu fără niciodată", "ru": "не без нет никогда ни", "sk": "nie bez nikdy", "sl": "ne brez ni nikoli",
    "sq": "nuk pa jo mos", "sv": "inte utan ingen icke aldrig", "th": "ไม่ ไร้ ปราศจาก", "tr": "değil yok",
    "uk": "не без ніколи", "zh": "不 没 没有 无 非 未",
}  # fmt: skip
