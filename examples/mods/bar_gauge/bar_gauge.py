"""A new type of cab item: a row of lamps that light up along its scale."""

from game.api import App, CitType, Layer

LAMPS = 12


def lit(art, reading) -> int:
    return round(art.spec.share(reading.value) * LAMPS)


def draw(art, reading) -> list[Layer]:
    layers, pitch = [Layer(art.fill("#101418"))], 0.96 / LAMPS
    for lamp in range(LAMPS):
        on = lamp < lit(art, reading)
        colour = art.fill(art.spec.colour or "#40e070") if on else art.fill("#283038")
        layers.append(Layer(colour, (0.03 + lamp * pitch, 0.2, 0.75 * pitch, 0.6), glow=float(on)))
    return layers


def install(app: App) -> None:
    bar = CitType(draw, "A row of lamps", keys=("unit", "min", "max"), size=(180, 40), rounded=lit)
    app.register("cit types", "bar", bar)
