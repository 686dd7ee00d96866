"""Takes the pictures of docs/guide-cab.md from the real window. It needs Xvfb and xdotool."""

import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))


def main():
    from tests.support import cab_editing
    from tests.support.cabs import LOCO
    from tests.support.window import GameWindow

    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        (home / "traction/mine").mkdir(parents=True)
        (home / "traction/mine/mine.ini").write_text(LOCO.replace("type", "name = My diesel\ntype"))
        with GameWindow(home=home, size=(1280, 720)) as game:

            def shot(name):
                game.screenshot(home / "shot.png")
                picture = Image.open(home / "shot.png").convert("RGB")
                picture.save(ROOT / f"docs/images/cab-guide-{name}.jpg", quality=80)

            cab_editing.build_cab(game, "mine", cab_editing.make_photo(home / "photo.jpg"), shot)
            game.click("Test drive")
            cab_editing.drive_from_cab(game)
            shot("drive")


if __name__ == "__main__":
    main()
