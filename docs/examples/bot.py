"""A Tank War bot: python3 bot.py --connect HOST:PORT --match CODE [--name NAME]"""
import argparse, json, socket, sys, time

STEPS = {"left": (-1, 0), "up": (0, -1), "right": (1, 0), "down": (0, 1)}  # Clockwise.
TURNS = {"forward": 0, "right": 1, "left": 3}


def cost(view, seat, action):
    """Stay on the map, keep out of the way of bullets, and head for the middle."""
    tank = view["tanks"][seat]
    dx, dy = list(STEPS.values())[(list(STEPS).index(tank["dir"]) + TURNS[action]) % 4]
    x, y = tank["x"] + dx, tank["y"] + dy
    outside = min(x, y) < view["bounds"]["min"] or max(x, y) > view["bounds"]["max"]
    shot = any((x, y) == (b["x"] + n * STEPS[b["dir"]][0], b["y"] + n * STEPS[b["dir"]][1])
               for b in view["bullets"] for n in range(3))
    return 200 * shot + 100 * outside + abs(x - 9.5) + abs(y - 9.5)


parser = argparse.ArgumentParser()
parser.add_argument("--connect", default="127.0.0.1:7420")
parser.add_argument("--match", required=True)
parser.add_argument("--name", default="Example")
args = parser.parse_args()
host, _, port = args.connect.partition(":")
server = socket.create_connection((host, int(port or 7420)))


def send(**message):
    server.sendall(json.dumps(message).encode() + b"\n")


send(type="hello", protocol=1, name=args.name, bot=True)
send(type="join", match=args.match)
for message in map(json.loads, server.makefile(encoding="utf-8")):
    if message["type"] == "joined":
        seat = message["seat"]
    elif message["type"] == "error" and message["code"] != "stale":
        sys.exit(message["message"])
    elif message["type"] == "state" and message["result"]:
        print("Won" if seat in message["result"]["winners"] else "Did not win")
        break
    elif message["type"] == "state" and seat in message["waiting"]:
        time.sleep(message["busy_ms"] / 1000)
        action = min(TURNS, key=lambda action: cost(message["view"], seat, action))
        send(type="move", action=action, seq=message["seq"])
