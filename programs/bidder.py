"""Plays a bidder: it answers any question about a price with a bid, and otherwise makes its first move.

Its one argument, if it has one, is the most that it bids.
"""

import json
import sys

most: int = int(sys.argv[1]) if len(sys.argv) > 1 else 45

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "refused":
        sys.exit(f"refused: {message['reason']}")
    if message["type"] != "turn":
        continue
    if message["questions"]:
        question = message["questions"][0]
        answer = {"move": question["id"], "values": {field: most for field in question["fields"]}}
    else:
        answer = {"move": message["moves"][0]["id"]}
    print(json.dumps({"turn": message["turn"], **answer}), flush=True)
