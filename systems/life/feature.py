"""Life beside the line as one feature."""

from systems.core.app import App
from systems.core.phases import Phase
from systems.life.drawing import FigureDrawing
from systems.life.stirring import LinesideLife
from systems.render.stage import DrawOrder, add_pass
from systems.scenery.streaming import SceneryStreaming


def install(app: App) -> None:
    drawing, surroundings = FigureDrawing(), app.systems["SceneryStreaming"].processor
    assert isinstance(surroundings, SceneryStreaming)
    app.system(LinesideLife(surroundings, drawing), Phase.SCENERY)
    add_pass(app, "life", drawing, DrawOrder.SOLID, shadows=True)
