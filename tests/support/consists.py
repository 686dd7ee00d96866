"""Small rail yards, and what `globalrail consist` makes of them."""

import json

import pytest

WAGON = "[car physics]\nmass = 20\nlength = 10\ncapacity = 30\n"


class Yard:
    """The user's folder, with the wagons a, b, c and d in it."""

    def __init__(self, write, cli):
        self.write, self.cli = write, cli
        for name in "abcd":
            write(f"rolling stock/{name}/{name}.ini", WAGON)

    def consist(self, name, *items, **keys):
        return self.file(f"{name}.consist-or", {"DisplayName": name, "Items": items, **keys})

    def segment(self, name, type, *items, **keys):
        return self.file(f"{name}.segment-or", {"Type": type, "Items": items, **keys})

    def file(self, name, content):
        text = content if isinstance(content, str | bytes) else json.dumps(content, indent=1)
        return self.write(f"rail yard/{name}", text)

    def spawns(self, name, *options):
        result = self.cli("consist", name, "--json", *options)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    def cars(self, name, *options):
        return self.spawns(name, *options)[0]["cars"]

    def spelled(self, name, *options):
        """Each spawn as a word, with a flipped car as a capital."""
        return [
            "".join(c["vehicle"].upper() if c["flip"] else c["vehicle"] for c in spawn["cars"])
            for spawn in self.spawns(name, *options)
        ]

    def refusal(self, name, *options):
        result = self.cli("consist", name, *options)
        assert result.exit_code == 1, result.output
        return result.stderr


@pytest.fixture
def yard(write, cli):
    return Yard(write, cli)
