"""The part of a `.trn` file that is for the dispatcher."""

from components.consist import ACTIONS, Spot, StartTrigger, TrainInstruction, TrainOrders
from game.formats.consists.values import number_of, parsed, whole_of, word_of
from game.formats.jsonc import Node
from game.formats.values import parse_time

ORDER_KEYS = ("Symbol", "Priority", "StartTime", "Trigger", "Location", "Instructions")
LOWEST_PRIORITY = 99


def read_orders(root: Node) -> TrainOrders:
    priority, trigger, location = map(root.get, ("Priority", "Trigger", "Location"))
    if trigger and root.get("StartTime"):
        raise trigger.error("a train starts at its StartTime or on its Trigger, not both")
    instructions = root.get("Instructions")
    return TrainOrders(
        _text(root, "Symbol"),
        whole_of(priority, 0, LOWEST_PRIORITY) if priority else None,
        _time(root, "StartTime"),
        _trigger(trigger) if trigger else None,
        _spot(location) if location else None,
        tuple(map(_instruction, instructions.elements() if instructions else ())),
    )


def _text(node: Node, key: str) -> str:
    return found.text() if (found := node.get(key)) else ""


def _time(node: Node, key: str) -> float | None:
    return parsed(found, parse_time) if (found := node.get(key)) else None


def _seconds(node: Node, key: str) -> float:
    return number_of(found, "s", high=172_800) if (found := node.get(key)) else 0.0


def _spot(node: Node) -> Spot:
    """A name, a kilometre, or an object that may add the track and the heading."""
    if isinstance(node.value, str):
        return Spot(node.text(), line=node.line)
    if not isinstance(node.value, dict):
        return Spot(km=number_of(node, low=-1e5, high=1e5), line=node.line)
    node.only("Name", "Km", "Track", "Heading")
    km, heading = node.get("Km"), node.get("Heading")
    if not (km or node.get("Name") or node.get("Track")):
        raise node.error('a place needs a "Name", a "Km" or a "Track"')
    return Spot(
        _text(node, "Name"),
        number_of(km, low=-1e5, high=1e5) if km else None,
        _text(node, "Track"),
        word_of(heading, {"up": 1, "down": -1}) if heading else 0,
        node.line,
    )


def _trigger(node: Node) -> StartTrigger:
    node.only("Train", "Passes", "Delay")
    return StartTrigger(_spot(node.need("Passes")), _text(node, "Train"), _seconds(node, "Delay"))


def _instruction(node: Node) -> TrainInstruction:
    node.only("Do", "At", "Arrive", "Depart", "Wait", "Tag")
    action = word_of(node.need("Do"), {action: action for action in ACTIONS})
    if action in ("pick up", "drop off"):
        node.need("Tag")
    return TrainInstruction(
        action,
        _spot(node.need("At")),
        _time(node, "Arrive"),
        _time(node, "Depart"),
        _seconds(node, "Wait"),
        _text(node, "Tag"),
    )
