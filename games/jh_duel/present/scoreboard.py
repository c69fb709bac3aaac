"""Pictures of what each player has won."""

from games.core.game import Seat
from games.core.language import _
from games.core.picture import Chip, Colour, Label, Mark, Picture, Piece, Row, Size, Symbol
from games.jh_duel.present.faces import prize_face
from games.jh_duel.present.names import points_text, rank_name, sets_in
from games.jh_duel.present.narration import reckoning, total_points
from games.jh_duel.present.stakes import lone_joker_holder
from games.jh_duel.rules.prizes import HAUS_BONUS, JOKER, POINTS, Prize, held, joker_winner
from games.jh_duel.rules.state import View

MOST_SERIES_ITEMISED = 4


def haul(view: View, seat: Seat) -> Row:
    series, joker = view.series, rank_name(JOKER)
    is_threat = lone_joker_holder(view) == seat
    pieces: list[Piece] = [
        Chip(Symbol.STAR, Colour.PURPLE, cards, is_threat)
        if cards == joker
        else Chip(Symbol.CROWN, Colour.ORANGE, cards, bool(bonus))
        for cards, bonus in sets_in(series.hauls[seat], view.options)
    ]
    if not pieces:
        led_first = seat == series.first_leader and not view.banked
        pieces = [Label(_("Bonus for leading first") if led_first else _("No prizes yet"))]
    # Once the other Joker is up, the warning says it.
    lurking = is_threat and not held(series.battle.at_stake, JOKER)
    title = _("One more Joker wins the series") if lurking else ""
    points = points_text(total_points(view, seat))
    return Row(title, tuple(pieces), Size.TINY, seat, points, you=seat == view.seat)


def final_count(view: View) -> Picture:
    hauls = (_counted(view, 0), _counted(view, 1))
    return hauls if len(view.banked) == 1 else (*hauls, _all_series(view, 0), _all_series(view, 1))


def _counted(view: View, seat: Seat) -> Row:
    """The prizes that earned a bonus, or ended the series, are ringed."""
    won, swept = view.series.hauls[seat], joker_winner(view.series.hauls) is not None

    def mark(prize: Prize) -> Mark:
        if swept:
            return Mark.LAST if prize.rank == JOKER else Mark.SPENT
        return Mark.LAST if HAUS_BONUS[view.options.haus][held(won, prize.rank)] else Mark.NONE

    cards = tuple(
        prize_face(prize, mark(prize), str(prize.points))
        for prize in sorted(won, key=lambda prize: -POINTS[prize.rank])
    )
    points, size = points_text(view.banked[-1][seat]), Size.SMALL if len(won) <= 9 else Size.TINY
    pieces = cards or (Label(_("No prizes")),)
    return Row(reckoning(view, seat), pieces, size, seat, points, you=seat == view.seat, fanned=True)


def _all_series(view: View, seat: Seat) -> Row:
    *earlier, last = (scores[seat] for scores in view.banked)
    if len(view.banked) <= MOST_SERIES_ITEMISED:
        parts = [
            Label(str(score), note=_("series {number}", number=n))
            for n, score in enumerate((*earlier, last), 1)
        ]
    else:
        parts = [Label(str(sum(earlier)), note=_("earlier series")), Label(str(last), note=_("last series"))]
    points, rivals = total_points(view, seat), total_points(view, 1 - seat)
    return Row(
        "",
        tuple(parts),
        Size.SMALL,
        seat,
        points_text(points),
        points > rivals,
        seat == view.seat,
        spread=True,
    )
