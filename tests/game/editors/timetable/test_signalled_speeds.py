from game.authoring.draft import Draft
from game.editors.timetable.activity import ActivityDocument
from game.play.worlds import new_app
from systems.core.content import STOCK

SESSION = "[session]\n[train 1]\nconsist = railcar\nat = Ironton\n1 = stop at {}\n"


def running_s(place):
    app = new_app()
    draft = Draft(app.content, "timetable", "routes/school-american/mine.activity")
    document = ActivityDocument(app, draft)
    document.write(SESSION.format(place))
    document.check()
    return document.paths[0].journey.run_s[-1]


def test_a_signals_speed_lengthens_only_a_run_that_diverges(write):
    by_speed = running_s("Cedar loop"), running_s("km 3.6 on main")
    usual = (STOCK / "signals/aspects.ini").read_text("utf-8")
    route = STOCK / "routes/school-american"
    for file in route.iterdir():
        write(f"routes/school-american/{file.name}", file.read_bytes())
    write("routes/school-american/aspects.ini", usual)
    assert 2 < by_speed[0] - running_s("Cedar loop") < 15
    assert by_speed[1] == running_s("km 3.6 on main")
