"""Writing a record."""

from games import plain_text
from games.records import header, text
from games.records.proof import METHOD
from games.records.record import Record
from games.rules.house import write_faces


def write(record: Record) -> str:
    fields = {"game": record.rules.name, "rules": str(record.rules.version), "players": str(record.players)}
    goal, faces = record.rules.house
    fields |= {header.GOAL: str(goal)} if goal else {}
    fields |= {header.FACES: write_faces(faces)} if faces else {}
    fields |= {header.NAME + seat: text.escape_name(name) for seat, name in record.names.items()}
    fields |= {key: plain_text.one_line(note.replace("#", " ")) for key, note in record.notes.items()}
    if proof := record.proof:
        fields |= {header.DICE_METHOD: METHOD, header.SEED_HASH: proof.seed_hash, header.SEED: proof.seed}
        fields |= {header.WORD + seat: word for seat, word in zip(record.seats, proof.words, strict=True)}
        if proof.server_words:
            fields[header.SERVER_WORDS] = " ".join(proof.server_words)
    lines = [f"{key}: {value}".rstrip() for key, value in fields.items()]
    return "\n".join([*lines, "", *record.events, ""])
