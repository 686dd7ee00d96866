"""The handles. Each is built in one position, `share` of the way through its travel."""

import math

from cab_art.props import nut, screw

SHORT = {
    "release": "REL", "running": "RUN", "minimum": "MIN", "full service": "FULL",
    "emergency": "EMER", "initial service": "INIT", "forward": "FWD", "reverse": "REV",
    "neutral": "N", "moderate": "MOD", "light": "LT", "heavy": "HVY",
}  # fmt: skip


def legend(name):
    """The mark for a notch, and its colour."""
    ink = "yellow" if name.startswith(("brake", "step", "emergency")) else "white"
    return SHORT.get(name, name.rstrip("% ").split()[-1]).upper(), ink


def _ball(s, top, material):
    s.ball(top, 25, material)
    s.drum(top.move(z=-32), 11, 12, "chrome")


def _tee(s, top, material):
    across = top.turn("y", 90)
    profile = [(0, -42), (19, -42), (17, -10), (17, 10), (19, 42), (0, 42)]
    s.lathe(across, profile, material, 9, 28)
    s.drum(across.move(z=-9), 18.5, 18, "chrome")


def _pear(s, top, material):
    s.lathe(top, [(10, -42), (12, -22), (25, 2), (20, 22), (0, 25)], material, 14, 32)
    s.drum(top.move(z=-48), 12, 9, "chrome")


def _paddle(s, top, material):
    face = s.box(top.move(z=-24), 66, 30, 42, material, 13, 9)
    s.box(face.move(z=-1), 36, 5, 1.6, "white", 2, 0.5)


GRIPS = {"ball": _ball, "tee": _tee, "pear": _pear, "paddle": _paddle}


def _plate(s, at, width, height, material):
    face = s.box(at, width, height, 5, material, 11, 3)
    for x in (-1, 1):
        for y in (-1, 1):
            screw(s, face.move(x * (width / 2 - 11), y * (height / 2 - 11)), 4.6)
    return face


def quadrant(s, at, share, names, title, grip="ball", colour="black", travel="up", length=170):
    """A lever that rides over a notched drum, which stands half sunk in the desk."""
    sense, slot, radius = (1 if travel == "up" else -1), length - 22, length * 0.92
    s.box(at.move(y=-12), 172, length + 66, 3, "steel", 13, 1.5)
    face = _plate(s, at.move(y=-12), 164, length + 58, "plate").move(y=12)
    sunk = math.sqrt(radius**2 - (slot / 2 + 18) ** 2)
    axle, half = face.move(-38, 0, -sunk), math.asin((slot / 2 + 18) / radius)

    def segment(x, reach, thickness, material):
        turns = (half * step / 8 for step in range(8, -9, -1))
        arc = [(-reach * math.cos(turn), reach * math.sin(turn)) for turn in turns]
        s.slab(axle.move(x).turn("y", 90), arc, material, thickness, 0, 3, min(2, thickness / 3))

    segment(-22, radius, 13, "steel")
    segment(-10, radius - 7, 20, "void")
    segment(9, radius, 13, "steel")
    for index, name in enumerate(names):
        y, (words, ink) = sense * slot * (index / (len(names) - 1) - 0.5), legend(name)
        tooth = axle.turn("x", -math.degrees(math.asin(y / radius))).move(13, 0, radius - 4)
        s.box(tooth, 10, 5, 4.3, "void", 1, 0.2)
        s.box(face.move(2, y), 22, 2, 0.5, "white", 0.5, 0.2)
        s.text(face.move(19, y), words, min(21, 1.12 * slot / (len(names) - 1)), ink, -1, 54)
    s.text(face.move(y=-length / 2 - 23), title.upper(), 18, "white", most=122)
    place = sense * slot * (share - 0.5)
    arrow = [(-16, -8), (2, -8), (17, 0), (2, 8), (-16, 8)]
    s.slab(face.move(y=place), arrow, "marker", 3, 0, 2, 1)
    foot = axle.turn("x", -math.degrees(math.asin(place / radius))).move(z=radius)
    s.box(foot.move(z=-6), 24, 24, 14, "cast", 5, 3)
    top = foot.turn("x", 0.1 * place).turn("y", -24)
    s.tube(top, [(0, 0, 0), (0, 0, 50)], 7.5, "chrome")
    GRIPS[grip](s, top.move(z=66).turn("y", 24 * (grip in ("tee", "paddle"))).scaled(1.06), colour)


def _turn(share, sweep, travel):
    return sweep * (0.5 - share) * (1 if travel == "right" else -1)


def _scale(s, face, names, radius, sweep, travel, size=18):
    """Marks round the far side of a pivot, for a pointer."""
    for index, name in enumerate(names):
        turn = _turn(index / (len(names) - 1), sweep, travel)
        ray = face.turn("z", turn)
        s.box(ray.move(y=radius - 20), 2.4, 11, 0.6, "white", 0.5, 0.2)
        words, ink = legend(name)
        reach = radius + abs(math.sin(math.radians(turn))) * (len(words) - 1) * 3
        s.text(ray.move(y=reach).turn("z", -turn), words, size, ink, most=44)


def valve(s, at, share, names, title, colour="red", metal="steel", travel="right", upright=False):
    """A handle that swings round the top of a valve, towards the driver."""
    face = _plate(s, at, 276, 222, "plate")
    hub, sweep = face.move(y=48), 130 if len(names) > 3 else 90
    dial = hub.turn("z", 180)
    for index, name in enumerate(names):
        turn = -_turn(index / (len(names) - 1), sweep, travel)
        ray, (words, ink) = dial.turn("z", turn), legend(name)
        s.box(ray.move(y=84), 2.6, 18, 0.6, "white", 0.5, 0.2)
        s.box(ray.move(y=52, z=8), 7, 10, 9, metal, 1.5, 1)
        s.text(ray.move(y=113).turn("z", 180 - turn), words, 19, ink, most=39)
    s.text(face.move(y=-93), title.upper(), 18, "white", most=200)
    body = [(56, 0), (55, 13), (42, 15), (38, 36), (0, 38)]
    s.lathe(hub, body, "cast" if metal == "steel" else metal, 5)
    turned = dial.turn("z", -_turn(share, sweep, travel))
    s.slab(turned, [(-8, 50), (8, 50), (7, 76), (0, 94), (-7, 76)], "marker", 3, 0, 2, 1)
    arm = turned.move(z=38)
    nut(s, s.drum(arm, 26, 20, metal, 6), 11, metal)
    s.tube(arm, [(0, 0, 10), (0, 36, 10), (0, 60, 20), (0, 98, 22)], 10, metal, 22)
    grip = [(0, 0), (13, 0), (12, 16), (20, 46), (15, 64), (0, 66)]
    seat = arm.move(y=98, z=12) if upright else arm.move(y=58, z=20).turn("x", -80)
    s.lathe(seat, grip, colour, 12, 28)


def brake_wheel(s, at, share, names, title):
    """A handbrake's wheel, over a slot where a nut runs from off to on."""
    face = _plate(s, at.move(y=-122), 164, 50, "plate")
    for side, name in zip((-1, 1), names, strict=True):
        s.text(face.move(side * 42), name.upper(), 18)
    s.box(face, 44, 12, 0.6, "void", 5, 0.2)
    s.box(face.move(28 * (share - 0.5)), 15, 22, 6, "marker", 4, 2)
    s.lathe(at, [(34, 0), (32, 10), (18, 14), (17, 46), (0, 46)], "iron", 4)
    rim = at.move(z=56).turn("z", 20 - 110 * share)
    s.hoop(rim, 74, 9.5, "red")
    for spoke in range(5):
        s.tube(rim.turn("z", spoke * 72), [(0, 0, -14), (0, 40, -10), (0, 72, 0)], 6.5, "red")
    s.lathe(rim.move(y=74), [(7, 0), (8, 14), (14, 36), (10, 48), (0, 49)], "brass", 9, 24)
    s.text(s.drum(rim.move(z=-12), 29, 12, "brass").turn("z", 110 * share - 20), title, 17, "ink")


def wheel(s, at, share, names, title, colour="black", metal="steel", travel="right"):
    """A controller's wheel, whose pointer runs round a numbered dial."""
    sweep = 230 if len(names) > 9 else 180
    s.drum(at, 138, 6, metal)
    face = s.drum(at, 133, 9, "plate")
    _scale(s, face, names, 116, sweep, travel, 19)
    s.text(face.move(y=-112), title.upper(), 17, "white", most=116)
    turned = face.turn("z", _turn(share, sweep, travel))
    s.slab(
        turned,
        [(-11, 0), (11, 0), (2, 102), (-2, 102)],
        "red" if colour != "red" else "brass",
        8,
        2,
        1.5,
        1,
    )
    s.lathe(turned, [(30, 0), (20, 12), (24, 30), (0, 32)], metal, 7)
    for spoke in range(3):
        s.tube(
            turned.turn("z", spoke * 120 + 60), [(0, 10, 22), (0, 40, 24), (0, 70, 30)], 6.5, metal
        )
    s.hoop(turned.move(z=30), 72, 11, colour)
    s.lathe(
        turned.move(y=-72, z=36),
        [(8, 0), (9, 10), (18, 30), (13, 44), (0, 45)],
        "wood" if colour == "red" else colour,
        10,
        24,
    )
    nut(s, turned.move(z=31), 11, "chrome" if metal == "steel" else metal)


def key(s, at, share, names, title, colour="black", metal="steel", travel="right"):
    """A short selector, such as a reverser's key."""
    face = _plate(s, at, 156, 170, "plate")
    hub = face.move(y=-14)
    sweep = 84 if len(names) < 4 else 150
    _scale(s, hub, names, 66, sweep, travel)
    s.text(face.move(y=-66), title.upper(), 17, "white", most=108)
    s.lathe(hub, [(36, 0), (35, 8), (25, 11), (0, 12)], metal, 4)
    turned = hub.move(z=10).turn("z", _turn(share, sweep, travel))
    top = s.slab(turned, [(-14, -36), (14, -36), (6, 36), (-6, 36)], colour, 18, 0, 8, 4)
    s.box(top.move(y=15), 3.5, 34, 0.7, "white", 1, 0.2)


def regulator(s, at, share, names, title, travel="up"):
    """The long handle on the backhead, which is lifted to open."""
    s.lathe(at, [(58, 0), (58, 16), (38, 18), (36, 48), (0, 50)], "brass", 5)
    for stud in range(6):
        nut(s, at.turn("z", stud * 60).move(48, 0, 16), 7)
    guide = at.move(z=34)
    s.hoop(guide, 150, 9, "steel", 230, 302)
    for turn, words in ((40, "SHUT"), (-32, "FULL")):
        stop = at.turn("z", turn).move(-150)
        s.drum(stop, 13, 62, "steel")
        tab = s.box(
            stop.turn("z", -turn).move(38, -34 if turn > 0 else 34), 62, 25, 5, "brass", 4, 1.5
        )
        s.text(tab, words, 17, "ink")
    arm = at.move(z=50).turn("z", 27 - 46 * share)
    s.slab(arm, [(-226, -10), (34, -27), (34, 27), (-226, 10)], "red", 18, 0, (8, 26, 26, 8), 4)
    s.lathe(
        arm.move(-218, 0, 12).turn("y", -78),
        [(0, 0), (12, 0), (12, 20), (18, 76), (12, 104), (0, 106)],
        "chrome",
        14,
        24,
    )
    nut(s, arm.move(z=18), 17)
