"""A Tank War bot for one game or a whole tournament. Change cost() to make it yours."""
import argparse, contextlib, json, os, socket, sys, time

STEPS = {"left": (-1, 0), "up": (0, -1), "right": (1, 0), "down": (0, 1)}  # Clockwise.
TURNS = {"forward": 0, "right": 1, "left": 3}


def cost(view, seat, action):
    """The cheapest action is played: stay on the map, dodge bullets, head for the middle."""
    tank, low, high = view["tanks"][seat], view["bounds"]["min"], view["bounds"]["max"]
    dx, dy = list(STEPS.values())[(list(STEPS).index(tank["dir"]) + TURNS[action]) % 4]
    x, y = tank["x"] + dx, tank["y"] + dy
    outside = min(x, y) < low or max(x, y) > high
    shot = any((x, y) == (b["x"] + n * STEPS[b["dir"]][0], b["y"] + n * STEPS[b["dir"]][1])
               for b in view["bullets"] for n in range(3))
    return 200 * shot + 100 * outside + abs(x - (low + high) / 2) + abs(y - (low + high) / 2)


def send(**message):
    with contextlib.suppress(OSError):  # messages() notices a lost link.
        server.sendall(json.dumps(message).encode() + b"\n")


def messages():
    """All that the server says. After a drop, the token in `hello` gets our place back."""
    global server
    host, _, port = args.connect.partition(":")
    heard = 0
    while True:
        with contextlib.suppress(OSError), \
             socket.create_connection((host, int(port or 7420)), timeout=30) as server:
            send(**hello)
            for line in server.makefile("rb"):
                heard = time.time()
                if line.endswith(b"\n"):
                    yield json.loads(line)
        if time.time() - heard > 300:
            sys.exit(f"No answer from {args.connect}.")
        time.sleep(1)


parser = argparse.ArgumentParser()
parser.add_argument("--connect", default="127.0.0.1")
parser.add_argument("--match", required=True, type=str.upper)
parser.add_argument("--name", default="Example")
parser.add_argument("--password", default=os.environ.get("PARLOR_PASSWORD"))
args = parser.parse_args()
hello = dict(type="hello", protocol=1, name=args.name, password=args.password, bot=True)
in_tournament = False

for message in messages():
    kind = message["type"]
    if kind == "welcome":
        hello["token"] = message["token"]
        if not message.get("rejoined"):
            send(type="watch" if in_tournament else "join", match=args.match)
    elif kind == "joined":
        seat = message["seat"]
    elif kind == "state" and message["result"]:
        print("Won" if seat in message["result"]["winners"] else "Did not win", flush=True)
        if not in_tournament:
            break
    elif kind == "state" and seat in message["waiting"]:
        time.sleep(message["busy_ms"] / 1000)
        action = min(TURNS, key=lambda action: cost(message["view"], seat, action))
        send(type="move", action=action, seq=message["seq"])
    elif kind == "tournament":
        in_tournament = True
        if message["phase"] == "finished":
            print(message["you"]["text"])
            break
    elif kind == "left" and message["match"] == args.match:
        sys.exit(f"Left {args.match}: {message['reason']}.")
    elif kind == "error":
        print(message["message"], file=sys.stderr)
        if message.get("request") != "move":
            sys.exit(1)
