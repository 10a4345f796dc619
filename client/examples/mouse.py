"""A micromouse for mms and `mazecast mouse`: flood fill, there and back and there again."""
from collections import deque

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]  # north, east, south, west


def ask(command: str) -> str:
    print(command, flush=True)
    return input()


width, height = int(ask("mazeWidth")), int(ask("mazeHeight"))
centre = {(x, y) for x in ((width - 1) // 2, width // 2) for y in ((height - 1) // 2, height // 2)}
walls = set()  # pairs of cells
here, heading = (0, 0), 0


def beyond(cell: tuple, side: int) -> tuple:
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


def open_sides(cell: tuple) -> list:
    inside = [s for s in range(4) if 0 <= beyond(cell, s)[0] < width and 0 <= beyond(cell, s)[1] < height]
    return [s for s in inside if frozenset((cell, beyond(cell, s))) not in walls]


def flood(goals: set) -> dict:
    distance, queue = dict.fromkeys(goals, 0), deque(goals)
    while queue:
        cell = queue.popleft()
        for near in (beyond(cell, side) for side in open_sides(cell)):
            if near not in distance:
                distance[near] = distance[cell] + 1
                queue.append(near)
    return distance


for goals, colour in (centre, "c"), ({(0, 0)}, "y"), (centre, "g"):
    while here not in goals:
        for sensor, turn in ("wallFront", 0), ("wallRight", 1), ("wallLeft", 3):
            if ask(sensor) == "true":
                side = (heading + turn) % 4
                walls.add(frozenset((here, beyond(here, side))))
                print("setWall", *here, "nesw"[side])
        distance = flood(goals)
        print("setColor", *here, colour)
        print("setText", *here, distance[here])
        best = min(open_sides(here), key=lambda side: (distance[beyond(here, side)], side != heading))
        for turn in [[], ["turnRight"], ["turnRight"] * 2, ["turnLeft"]][(best - heading) % 4]:
            ask(turn)
        ask("moveForward")
        here, heading = beyond(here, best), best
