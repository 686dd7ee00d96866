"""Every change from version 1 to 2, in order. Add rows at the end: each uses the names that those
above it left.
"""

from game.formats.migrations import changes as c
from game.formats.migrations.v2 import authorities, holds, network, signalling
from game.formats.migrations.v2.mod_holds import note_holds
from game.formats.migrations.world import as_tuple

CHANGES: tuple[c.Change, ...] = (
    # The numbers of sections and signals became places.
    c.Rewrite(authorities.save_as_places),
    c.NewClass("SavedAuthority", authorities.AUTHORITY_FIELDS),
    c.NewClass("SavedGoal", authorities.GOAL_FIELDS),
    c.NewClass("SavedStops", {"signals": "tuple[tuple[float, int], ...]"}),
    c.DropField("Movement", "held"),
    c.DropField("Movement", "head"),
    c.DropField("Movement", "goals"),
    c.DropClass("Goal"),
    c.DropField("SignalBox", "at_stop"),
    # Sentences became codes.
    c.NewClass("Hold", {"reason": "str", "subject": "str"}),
    c.SetField("Movement", "hold", "Hold | None", holds.hold_of),
    c.DropField("Movement", "why"),
    c.SetField("CabWarning", "tripped", "bool", lambda warning: bool(warning["tripped"])),
    # Track became a network.
    c.Rewrite(network.name_lines),
    c.Rewrite(network.place_triggers),
    c.Rewrite(network.sign_points),
    c.SetField("Track", "line", "str", lambda track: track.get("line", "main")),
    c.SetField("Track", "on_sight", "bool", False),
    c.SetField("SpawnTrigger", "berths", "tuple[Berth, ...]", lambda trigger: trigger["berths"]),
    c.DropField("SpawnTrigger", "km"),
    c.SetField("SavedStops", "signals", "tuple[float, ...]", network.signed_stops),
    c.SetField("Route.segments", "link0", "int32", network.link_below),
    c.SetField("Route.segments", "link1", "int32", network.link_above),
    c.DropField("Route.segments", "previous"),
    c.DropField("Route.segments", "next"),
    c.NewClass("Junction", network.JUNCTION_FIELDS),
    c.SetField("Route", "junctions", "tuple[Junction, ...]", network.junctions_of),
    c.DropField("Route", "turnouts"),
    c.SetField("Points", "junction", "Junction", lambda p: network.junction_of(p["turnout"])),
    c.SetField("Points", "lie", "int", lambda points: int(points["reversed"])),
    c.SetField("Points", "moving_s", "float", 0.0),
    c.DropField("Points", "turnout"),
    c.DropField("Points", "reversed"),
    c.DropClass("Turnout"),
    c.SetField("SignalBox", "lie", "list[int]", lambda box: [*map(int, box["lie"])]),
    c.SetField("SignalBox", "wishes", "dict[int, int]", network.wishes_of),
    c.SetField("SignalBox", "moving", "dict[int, float]", {"$": "dict", "items": []}),
    c.SetField("Place", "direction", "int", 1),
    c.SetField("Motion", "direction", "int", 1.0),
    # Additions
    c.NewClass("Keyframe"),
    c.SetField("Beginning", "keyframes", "tuple[Keyframe, ...]", as_tuple([])),
    c.NewClass("Parked"),
    c.NewClass("AddedShape"),
    c.NewClass("ShapesSpec"),
    c.SetField("Route", "removed", "tuple[int, ...]", as_tuple([])),
    # What a network file says of its track
    c.SetField("Route.segments", "conductor", "bool", False),
    c.SetField("Route.segments", "street", "bool", False),
    c.SetField("Track", "mode", "str", "rail"),
    c.SetField("Track", "gauge_m", "float", 0.0),
    c.SetField("Track", "voltage_v", "float", 0.0),
    c.SetField("Route", "longitude_deg", "float | None", None),
    c.SetField("Route", "credit", "str", ""),
    c.SetField("Route", "licence", "str", ""),
    c.SetField("Scorecard", "assisted", "bool", False),
    # Crashes and rough handling
    c.SetField("Coupler", "crush_m", "float", 0.0),
    c.SetField("PowerUnit", "switchgear", "float", 0.0),
    c.NewClass("SlackAction"),
    c.NewClass("Stall"),
    c.DropField("AutoDriver", "braking_mps2"),
    c.DropField("AutoDriver", "margin_mps"),
    c.SetField("AutoDriver", "failing_s", "float", 0.0),
    c.SetField("Target", "place", "Place | None", None),
    c.NewClass("DriverSpec"),
    c.NewClass("Refusal"),
    c.NewClass("Outlook"),
    c.NewClass("Lap"),
    c.SetField("Instruction", "owner", "str", ""),
    c.SetField("Instruction", "exits", "bool", False),
    c.SetField("Service", "formed_from", "str", ""),
    # Cabs gained side pictures and models.
    c.SetField("CabSpec", "left", "str", ""),
    c.SetField("CabSpec", "right", "str", ""),
    c.SetField("CabSpec", "model", "str", ""),
    c.NewClass("CabNodesSpec"),
    # Mods reach the railway.
    c.SetField("Route", "trackside", "tuple[TracksideSite, ...]", {"$": "tuple", "items": []}),
    *map(c.NewClass, ("TracksideSite", "Trackside", "Position", "Appearance", "Sound", "ModHolds")),
    c.Rewrite(note_holds),
    # A session's trouble, and the logbook
    c.SetField("SignalBox", "failed", "tuple[str, ...]", as_tuple([])),
    c.NewClass("Trouble"),
    c.NewClass("TemporaryLimit"),
    c.NewClass("EngineFailure"),
    c.NewClass("FailedEngine"),
    c.NewClass("LogbookLine"),
    c.NewClass("LessonPlace"),
    c.NewClass("Destination"),
    # Freight
    c.SetField("Instruction", "creep_mps", "float", 0.0),
    *map(
        c.NewClass, ("LoaderSpec", "DumpSpec", "Pouring", "Haulage", "SlowSpeedSpec", "SlowSpeed")
    ),
    *map(c.NewClass, ("FuelPointSpec", "WaterPointSpec", "Servicing")),
    *map(c.NewClass, ("GroundWork", "LooseHose", "BrakeTest")),
    *map(c.NewCommand, ("join hoses", "ground work", "take over")),
    # Signalling systems, and the cab safety systems
    c.NewClass("SignalPlacing", signalling.PLACING_FIELDS),
    c.SetField("Route", "signal_system", "str", ""),
    c.SetField("Route", "placing", "SignalPlacing", signalling.USUAL_PLACING),
    c.SetField("Restraints", "service", "dict[str, str]", {"$": "dict", "items": []}),
    *(c.SetField("AspectSpec", *field) for field in signalling.ASPECT_FIELDS),
    *map(c.NewClass, signalling.NEW_CLASSES),
    # Passengers
    *map(c.NewClass, ("PlatformQueue", "PlatformQueues", "PlatformCall")),
    c.SetField("Doors", "used", "bool", True),
    c.SetField("Player", "own_doors", "bool", False),
    c.NewCommand("own doors"),
    c.SetField("SignalBox", "queue", "list[int]", []),
)
