"""Times edits in the route editor, in a window off screen.

    python -m scripts.bench_editor ROUTE...

For each kind of edit it prints the median CPU time of the edit with the frame that shows it, and
of the longest frame after that, until the 3D view has caught up. Nothing is saved.
"""

import os
import sys
import time
from functools import partial
from statistics import median

os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from components.scenery import ClearingSpec, MoundSpec, ObjectSpec
from game.commands._window import open_window
from game.content.routes import route_file
from game.editors.route import alignment, deleting, gradients, signals, works
from game.editors.route.standing_signals import automatic_signals
from game.formats.route_file import MAIN
from game.play.setup import Setup
from game.ui.editor_opening import edit_file

SIZE, FRAME_S, TIMES = (1280, 720), 0.05, 5


def move_survey_point(workspace, number):
    surveyor = workspace.surveyor(MAIN)
    index = 2 + number  # near the marker, and so before nearly every kilometre post
    alignment.reshape(workspace.document, surveyor.move(index, surveyor.points[index] + 20j))


def add_limit(workspace, number):
    km = workspace.watched_m / 1000 + 0.1 * number
    keys = {"from": f"{km:.3f}", "to": f"{km + 0.05:.3f}", "speed": "25"}
    works.add_work(workspace.document, "limit", works.spare_name(workspace.document, "limit"), keys)


def rename_place(workspace, number):
    item = next(item for item in workspace.laid.items if item.kind in ("platform", "loop"))
    works.rename(workspace.document, item, f"Renamed {number}")


def add_siding(workspace, number):
    drawn = workspace.drawing.numbered(0)
    at_m = 0.4 * drawn.from_m + 0.6 * drawn.to_m + 200 * number
    side = "left" if workspace.laid.route.tracks[0].direction < 0 else "right"  # the outside
    keys = {"from": works.km_text(at_m), "to": works.km_text(at_m + 150), "side": side}
    works.add_work(workspace.document, "siding", f"Trial {number}", keys)


def add_signal(workspace, number):
    """With the game's own, which the Signal tool shows."""
    drawn = workspace.drawing.numbered(0)
    at_m = 0.3 * drawn.from_m + 0.7 * drawn.to_m + 200 * number
    signals.add_signal(workspace.document, {"km": works.km_text(at_m)})
    automatic_signals(workspace.laid.route)


def change_height(workspace, number):
    index = len(workspace.heights) // 2 + number
    at_m, height_m = workspace.heights[index]
    gradients.set_height(workspace.document, index, (at_m, height_m + 0.1), workspace.line)


def delete_landmark(workspace, _):
    item = next(item for item in workspace.laid.items[::-1] if item.kind == "landmark")
    deleting.delete(workspace.document, item)


def undo(workspace, _):
    workspace.document.draft.undo()


def edit_land(spec, workspace, number):
    at = workspace.drawing.starts[workspace.watched_place.segment]
    at += 70 + 70j + 10 * number
    workspace.land.add(spec(x_m=at.real, y_m=at.imag))


TRACK_EDITS = {
    "Move a survey point": move_survey_point,
    "Add a limit": add_limit,
    "Rename a place": rename_place,
    "Add a siding": add_siding,
    "Add a signal": add_signal,
    "Change a height": change_height,
    "Delete a landmark": delete_landmark,
    "Undo": undo,
}
SEEN_IN_3D = ("Move a survey point", "Add a limit", "Rename a place", "Undo")
LAND_EDITS = {
    "Place a house": partial(edit_land, partial(ObjectSpec, "house")),
    "Clear a spot": partial(edit_land, partial(ClearingSpec, radius_m=10)),
    "Raise the ground": partial(edit_land, partial(MoundSpec, rise_m=3, radius_m=50)),
}


def timed(*calls):
    started = time.thread_time()
    for call in calls:
        call()
    return time.thread_time() - started


def frame(loop):
    """With its pixels, which a software rasteriser would otherwise put off for many frames."""
    loop.frame(FRAME_S)
    loop.shell.context.finish()


def settle(loop, editor):
    """Returns the longest frame, and the time of them all."""
    frames_s = [timed(partial(frame, loop))]
    while editor.preview.is_busy:
        assert editor in loop.shell.panels.open, "The editor failed, and was closed."
        frames_s.append(timed(partial(frame, loop)))
    idle_s = timed(partial(frame, loop))  # in which the garbage is collected
    return max(*frames_s, idle_s), sum(frames_s)


def measure(loop, editor, view, edits, times=TIMES):
    for name, edit in edits.items():
        if edit is move_survey_point and MAIN not in editor.workspace.laid.lines:
            continue
        runs = []
        for number in range(times):
            edit_s = timed(partial(edit, editor.workspace, number), partial(frame, loop))
            runs.append((edit_s, *settle(loop, editor)))
        edit_s, longest_s, all_s = map(median, zip(*runs, strict=True))
        after = f"then frames of up to {longest_s:.2f} s, and {all_s:.2f} s in all"
        print(f"  {name}, {view}: {edit_s:.3f} s; {after}", flush=True)


def main(routes):
    loop = open_window(Setup(), SIZE)
    for route in routes:
        print(route)
        edit_file(loop.shell, "route", route_file(route))
        editor = loop.shell.panels.screen
        for _ in range(10):
            frame(loop)
        measure(loop, editor, "on the map", TRACK_EDITS)
        editor.scene.enter()
        editor.in_3d = True
        settle(loop, editor)
        measure(loop, editor, "in 3D", LAND_EDITS | {n: TRACK_EDITS[n] for n in SEEN_IN_3D}, 3)
        editor.close()
        editor.draft.discard_recovery()
    loop.shell.close()


if __name__ == "__main__":
    main(sys.argv[1:] or ["gladstone-moura"])
