"""The battle in hand: its prizes, the pairs, the dice, and the cards to choose from."""

from dataclasses import replace

from games.core.game import Seat
from games.core.language import _, ngettext, pgettext
from games.core.picture import Back, Band, Card, Die, Label, Mark, Picture, Piece, Row, Size, Split, Tone
from games.core.scene import Path
from games.core.words import percent
from games.jh_duel.present import pairing, scoreboard, stakes
from games.jh_duel.present.faces import prize_face, raider_face
from games.jh_duel.present.names import figure, ward_name
from games.jh_duel.present.narration import finished_rounds, last_finished, series_count
from games.jh_duel.present.pairing import Fate, Prospect
from games.jh_duel.rules.battle import Battle, BattlePhase, sum_winner
from games.jh_duel.rules.prizes import Prize, ends_series
from games.jh_duel.rules.state import View

SMALL_CARDS_IN_A_ROW = 9
MEDIUM_CARDS_IN_A_ROW = 7


def picture(view: View, picked: Path) -> Picture:
    if view.over:
        return scoreboard.final_count(view)
    battle = view.series.battle
    hauls = (scoreboard.haul(view, 0), scoreboard.haul(view, 1))
    on_turn = view.seat == battle.mover
    if len(battle.shown) == 2:
        if not on_turn:
            top = Split(_prizes(view), _deck(view))
        elif battle.phase is BattlePhase.TAKE:
            top = Split(_prizes_to_take(view), _hit_odds(view), 0.54)
        else:
            top = Split(_prizes(view), _counter_odds(view))
        return (*hauls, top, *fight(battle, view.seat), *_held(view))
    opening = Split(_prizes(view), _lead(view) if battle.shown else _deck(view))
    if view.seat is None:
        earlier = last_finished(view)
        return (*hauls, *(fight(finished_rounds(earlier)[-1]) if earlier else ()), opening)
    if prospects := pairing.following(view, picked):
        return (*hauls, opening, _partners(view, prospects, picked[0]))
    # Both hands are public. The rival's takes the room of the buttons.
    return (*hauls, opening, *_held(view), *(() if on_turn else (_hand(view, battle.mover),)))


def before_a_pair(view: View) -> Picture:
    """The prizes, any lead and the reader's cards, with nothing ringed."""
    beside = _lead(view, Mark.NONE) if view.series.battle.shown else _deck(view)
    return (Split(_prizes(view), beside), *_held(view))


def fight(battle: Battle, reader: Seat | None = None) -> tuple[Band, ...]:
    pairs = (_pair_and_hit(battle, 0, reader), _pair_and_hit(battle, 1, reader))
    return (*pairs, _counter(battle)) if battle.counter else pairs


def prize_row(title: str, battle: Battle, aside: str = "") -> Row:
    cards = (
        prize_face(prize, Mark.SPENT, _("taken"))
        if place < len(battle.takers)
        else prize_face(prize, note=_pts(prize.points))
        for place, prize in enumerate(battle.prizes)
    )
    return Row(title, tuple(cards), aside=aside, spread=True)


def _pts(points: int) -> str:
    return ngettext("{n} pt", "{n} pts", points)


def _prizes(view: View) -> Row:
    target = view.series.doubling.target
    battle = view.series.battle
    title = _("Prizes") if battle.shown else _("New prizes")
    if view.options.series > 1 and view.seat is not None:
        title = series_count(view)
    row = prize_row(title, battle, _("Target {sum}", sum=target) if target else "")
    if view.seat is None:
        return row
    cards = list(row.pieces)
    for place, prize in enumerate(battle.at_stake, len(battle.takers)):
        if (worth := stakes.worth(view, view.seat, prize)) > prize.points:
            cards[place] = prize_face(prize, note=f"{_pts(worth)}\n{_('with Haus')}", tone=Tone.GOOD)
    return replace(row, pieces=tuple(cards))


def _prizes_to_take(view: View) -> Row:
    seat = view.series.battle.mover

    def priced(prize: Prize) -> Card:
        effect = stakes.taking(view, prize)
        points = "" if ends_series(view.series.hauls[seat], prize) else _pts(stakes.worth(view, seat, prize))
        return prize_face(prize, note=f"{points}\n{effect.note}".strip(), tone=effect.tone)

    return Row("", tuple(map(priced, view.series.battle.prizes)), Size.LARGE, active=True, spread=True)


def _hit_odds(view: View) -> Row:
    odds = Label(
        percent(stakes.chance_of_higher_hit(view)), True, note=_("is your chance\nof the higher HIT")
    )
    return Row(_("For the other prize"), (odds,), Size.LARGE, spread=True)


def _counter_odds(view: View) -> Row:
    left = view.series.counters[view.series.battle.mover]
    odds = Label(percent(stakes.chance_of_counter(view)), True, note=_("is your chance to\ntake the prize"))
    return Row(
        _("Counter"),
        (odds,),
        Size.LARGE,
        aside=ngettext("{n} left", "{n} left", left),
        active=True,
        spread=True,
    )


def _deck(view: View) -> Row:
    left = len(view.unseen)
    return Row(
        _("Prizes to come"), (Back(left) if left else Label(pgettext("prizes to come", "None")),), spread=True
    )


def _lead(view: View, mark: Mark = Mark.LAST) -> Row:
    battle = view.series.battle
    lead, seat = battle.shown[0], battle.leader
    pieces: list[Piece] = [
        raider_face(card, seat, mark, ward_name(card)) for card in (lead.first, lead.second)
    ]
    if view.series.doubling.applies_to(lead):
        pieces.append(Label("×2", note=_("HIT")))
    title = _("Sum {sum}", sum=figure(lead.total))
    return Row(title, tuple(pieces), seat=seat, you=seat == view.seat, spread=True)


def _pair_and_hit(battle: Battle, seat: Seat, reader: Seat | None) -> Row:
    pair = battle.pairs[seat]
    won_the_sum = seat == sum_winner(battle.leader, *battle.shown)
    pieces: list[Piece] = [raider_face(pair.first, seat), raider_face(pair.second, seat)]
    pieces.append(Label(figure(pair.total), won_the_sum, note=_("sum")))
    if battle.hits:
        hit = battle.hits[seat]
        pieces += [Label("×" if hit.factor == pair.total else "×2×"), *map(Die, hit.dice), Label("=")]
        pieces.append(Label(figure(hit.result), seat == battle.hit_winner, note=_("HIT")))
    return Row("", tuple(pieces), Size.SMALL, seat, you=seat == reader, spread=True)


def _counter(battle: Battle) -> Row:
    """The seat that countered, and then its rival."""
    seat, pieces = 1 - battle.hit_winner, list[Piece]()
    for roller, role in ((seat, _("counter")), (1 - seat, _("defence"))):
        roll = battle.counter[roller]
        result = Label(f"= {figure(roll.result)}", roller == battle.takers[1], note=role)
        pieces += [Label(f"{figure(roll.factor)} ×"), *map(Die, roll.dice), result]
    return Row("", tuple(pieces), Size.SMALL, seat, spread=True)


def _held(view: View) -> tuple[Row, ...]:
    return (_hand(view, view.seat),) if view.seat is not None and view.series.hands[view.seat] else ()


def _hand(view: View, seat: Seat) -> Row:
    battle, hand = view.series.battle, view.series.hands[seat]
    cards = tuple(raider_face(card, seat) for card in hand)
    size = Size.TINY if battle.hits or len(hand) > SMALL_CARDS_IN_A_ROW else Size.SMALL
    if seat != view.seat:
        return Row(_("Cards left"), cards, size, seat, fanned=True)
    legend = _("black +0.8 · red +0.4") if view.options.deck == "lethal" else ""
    choosing = seat == battle.mover and len(battle.shown) < 2
    return Row(_("Your cards"), cards, size, aside=legend, active=choosing, fanned=True)


def _partners(view: View, prospects: list[Prospect], key: str) -> Row:
    """Where several higher cards share a button, each is ringed and followed by its partners."""
    battle, shared = view.series.battle, pairing.is_shared(key, view)
    cards, first = [], None
    for pair, fate in prospects:
        if shared and pair.first != first:
            first = pair.first
            cards.append(raider_face(first, battle.mover, Mark.LAST))
        note = _prospect_note(view, Prospect(pair, fate))
        cards.append(raider_face(pair.second, battle.mover, note=note, tone=pairing.TONES[fate]))
    size = Size.TINY if shared and len(cards) > SMALL_CARDS_IN_A_ROW else _size(len(cards))
    title = _("Your sum, and chance of the higher HIT") if battle.shown else _("Your sum with each card")
    return Row(
        title,
        tuple(cards),
        size,
        active=True,
    )


def _prospect_note(view: View, prospect: Prospect) -> str:
    pair, fate = prospect
    lines = [figure(pair.total)]
    if fate is Fate.WINS_SERIES:
        lines.append(_("wins"))
    elif fate is Fate.LOSES_SERIES:
        lines.append(_("loses"))
    elif fate is not Fate.LEADS:
        lines.append(pairing.answer_chance(view, pair))
    if view.series.doubling.applies_to(pair):
        lines.append(_("HIT×2"))
    return "\n".join(lines)


def _size(cards: int) -> Size:
    return Size.MEDIUM if cards <= MEDIUM_CARDS_IN_A_ROW else Size.SMALL
