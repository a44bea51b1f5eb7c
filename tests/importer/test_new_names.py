"""Names that may not mean a new player."""

import pytest

from tests.importer.install import Unsettled
from tests.importer.samples import NAMES, A, B, sheet

RESPELT = ("Ann", "Bob", "Zoe", "Dev")


@pytest.mark.parametrize(("answer", "name"), [("same", "Zoë"), ("other", "Zoe")])
def test_a_name_that_is_nearly_a_known_one_is_asked_about_once(install, answer, name):
    install.take(sheet(A))
    with pytest.raises(Unsettled, match="“Zoe” may be another spelling of “Zoë”"):
        install.take(sheet(B, names=RESPELT))
    install.take(sheet(B, names=RESPELT), spelling=answer)
    assert install.games[1].names[2] == name
    assert install.take(sheet(B, names=RESPELT)).adds_nothing


def test_of_two_spellings_in_one_file_the_rarer_is_asked_about(install):
    data = b"\n".join([sheet(B, names=("Ann.", *NAMES[1:])), sheet(A), sheet(A[::-1])])
    with pytest.raises(Unsettled, match=r"Row 2: “Ann\.” may be another spelling of “Ann”"):
        install.take(data)
    install.take(data, spelling="same")
    assert {game.names for game in install.games} == {NAMES}


def test_two_who_sit_at_one_table_are_two_people(install):
    install.take(sheet(A, names=("Zoe", *NAMES[1:])))
    assert install.games[0].names == ("Zoe", *NAMES[1:])
