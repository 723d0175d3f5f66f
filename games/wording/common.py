"""Sentences that the games share. In all of them, `seat` and `owner` are players' names."""

from django.utils.translation import gettext_noop as _

ERRORS = {
    "unknown_verb": _("“%(text)s” is not a move in this game."),
    "bad_event": _("“%(text)s” cannot be read. A move of that kind looks like “%(example)s”."),
    "match_over": _("This match is over."),
    "chance_to_act": _("Chance comes next, not a player."),
    "player_to_act": _("It is for %(seat)s to choose a move. Only the server rolls and draws."),
    "impossible_outcome": _("Chance cannot give “%(event)s” here."),
    "no_such_seat": _("%(seat)s has no seat in this match."),
    "already_left": _("%(seat)s has already left."),
    "cannot_pass": _("You cannot pass while you have a move."),
}

FACTS = {
    "first": _("%(seat)s was picked to start."),
    "left": _("%(seat)s left the match."),
}

LEAVING = {
    "resigned": _("%(seat)s resigned."),
    "timeout": _("%(seat)s ran out of time."),
    "removed": _("A moderator removed %(seat)s."),
    "excluded": _("The organiser removed %(seat)s."),
}

ENDINGS = {"lone": _("Everyone else left the match.")}

REASONS = {
    "wins": _("This ends the match, and you win it."),
    "loses": _("The move played ends the match in a loss. This one does not."),
}
