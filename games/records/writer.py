"""Writing a record."""

from games.records import header
from games.records.proof import METHOD
from games.records.record import Record


def write(record: Record) -> str:
    fields = {"game": record.rules.name, "rules": str(record.rules.version), "players": str(record.players)}
    fields |= {header.NAME + seat: name for seat, name in record.names.items()}
    fields |= record.notes
    if proof := record.proof:
        fields |= {header.DICE_METHOD: METHOD, header.SEED_HASH: proof.seed_hash, header.SEED: proof.seed}
        fields |= {header.WORD + seat: word for seat, word in zip(record.seats, proof.words, strict=True)}
        if proof.server_words:
            fields[header.SERVER_WORDS] = " ".join(proof.server_words)
    lines = [f"{key}: {_one_line(value)}".rstrip() for key, value in fields.items()]
    return "\n".join([*lines, "", *record.events, ""])


def _one_line(value: str) -> str:
    """A name must not be able to add a line to the header, or to start a comment."""
    return " ".join(value.replace("#", " ").replace("\0", " ").split())
