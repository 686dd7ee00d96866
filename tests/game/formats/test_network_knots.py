"""An editor reads again only the tracks that changed, which must give what a whole reading does."""

import random

from components.problems import ContentError
from game.formats.network_file import LastParts, format_network, parse_network

TEXT = """[network]
version = 1
[tracks]
name
Main
Spur
Far
[knots]
track,x,y,z,bearing,km,speed,works,junction
Main,0,0,1,90,0,80
,100,0,2,90,,,bridge,Mill
,200,0,,90
Spur,100,0,2,90
,200,-9,2,95,,40
,300,-19,2,95
Far,0,50,1.5,90
,100,50,1,90
[junctions]
name,from,to
Mill,Main down,Main up
Mill,Main down,Spur start
"""
CELLS = ("", "7", "1.200", '"1,5"', "x", "Spur", "Far", "Mill", "tunnel", " ")


def reading(text, last=None):
    try:
        network = parse_network(text, "network.txt", last)
    except ContentError as error:
        return error.problems
    return format_network(network), network.lines


def test_reading_after_an_edit_is_as_reading_afresh():
    chance, last, read = random.Random(1), LastParts(), 0
    for _ in range(60):
        lines, row = TEXT.split("\n"), chance.randrange(9, 17)
        cells = [*lines[row].split(","), ""]
        cells[chance.randrange(len(cells))] = chance.choice(CELLS)
        lines[row : row + 1] = chance.choice([[], [lines[row]] * 2, *[[",".join(cells)]] * 4])
        found = reading(text := "\n".join(lines), last)
        assert found == reading(text)
        read += isinstance(found[0], str)
    assert 15 < read < 60
