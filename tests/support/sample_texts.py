"""A story to count, and sentences with two senses of "plant" to learn from."""

import csv

STORY = """
The dog barks and hunts. The wolf howls and hunts! The puppy barks and howls.
The dingo barks and hunts. The dingo howls.

We cook meat slowly. We cook food slowly? Geese fly.
"""
LIVING = [
    "The plant grows green leaves in spring.",
    "Water the plant, and its leaves will grow.",
    "Plants need sunlight and water to grow.",
    "This plant has green leaves and red flowers.",
    "Bees visit the flowers of the plant in the garden.",
    "A garden plant with deep roots needs little water.",
]
FACTORY = [
    "The car plant hired more workers.",
    "Workers at the steel plant went on strike.",
    "The company closed two plants and sacked the workers.",
    "The company will build a steel plant in Ohio.",
    "Production at the car plant stopped during the strike.",
    "The assembly plant doubled its production of trucks.",
]
EXAMPLES = [(text, "living") for text in LIVING] + [(text, "factory") for text in FACTORY]


def write_table(path, rows, **dialect):
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path
