"""The sentences that say why house rules were refused."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.interface import BadHouseRules

from .colours import any_of


def explain(error: BadHouseRules) -> str:
    params = dict(error.params)
    match error.code:
        case "no_such_goal":
            params["goals"] = any_of([str(goal) for goal in params["goals"]])
            text = _("In this game, the goal of a short match is %(goals)s.")
        case "fixed_dice":
            text = _("This game’s dice cannot be changed.")
        case "dice_count":
            text = ngettext(
                "That many players use %(count)d die.",
                "That many players use %(count)d dice.",
                params["count"],
            )
        case "face_count":
            text = _("A die has %(count)d faces.")
        case "no_such_face":
            params["faces"] = any_of(params["faces"])
            text = _("“%(face)s” is not a face. With that many players, a face is %(faces)s.")
        case "only_jokers":
            text = _("A joker stands for another face of its die, so a die cannot have only jokers.")
        case _:
            text = _("No token could ever be placed with these dice. Change a face.")
    return text % params
