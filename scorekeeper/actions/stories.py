"""What a sheet tells, without ids or times, so that two sheets can be compared."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from scorekeeper.model import Game, Line, search_key


@dataclass(frozen=True)
class Event:
    """One thing that a sheet tells. Two are equal if they tell the same of the same people."""

    kind: str  # "seats", "line", "turn", "ended" or "deleted"
    people: tuple[str, ...] = ()
    what: object = None
    line: Line | None = field(default=None, compare=False, repr=False)
    dealer: str = field(default="", compare=False, repr=False)  # of a turn, as it is spelled


Story = Sequence[Event]


@lru_cache(maxsize=16)  # one change asks a dozen times, of two or three sheets
def story(game: Game) -> Story:
    """Who sat down, then each standing line and each pass that was set, then how it was left."""
    who = [search_key(name) for name in game.names]
    turns = {
        t.number: [Event("turn", (who[t.dealer],), t.direction, dealer=game.names[t.dealer])]
        for t in game.set_turns
    }

    def round_the_table(seats: Iterable[int]) -> list[int]:
        """From the first name in the alphabet, as it makes no difference who was typed first."""
        order = sorted(set(seats))
        first = order.index(min(order, key=who.__getitem__))
        return order[first:] + order[:first]

    seated = game.sheet.starters
    told = [Event("seats", tuple(who[seat] for seat in round_the_table(seated))), *turns.get(1, ())]
    for line, row in zip(game.standing_lines, game.sheet.rows, strict=True):
        order, seated = round_the_table([*seated, *row.seated]), row.seated
        people = tuple(who[seat] for seat in order)
        told.append(Event("line", people, line.entry.reseated(order), line))
        told += turns.get(row.turn.number + 1, ()) if row.turn else ()
    told += [Event("ended")] if game.sheet.called else []
    return [*told, Event("deleted")] if game.binned else told


def shared(one: Story, other: Story) -> int:
    """How many events they have in common before they part."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (this, that) in pairs if this != that), min(len(one), len(other)))


def goes_on_from(longer: Story, shorter: Story) -> bool:
    """Also if they are equal."""
    return shared(longer, shorter) == len(shorter)
