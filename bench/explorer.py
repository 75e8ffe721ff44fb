"""Times the explorer's answers along random games, with the requests that its page makes."""
import json
import random
import re
import statistics
import subprocess
import time
import urllib.parse
from http.client import HTTPConnection
from typing import Any


def move_values(explore: list[str], games: int = 10) -> str:
    """How long a position's moves and their values take to arrive."""
    with subprocess.Popen([*explore, "--no-browser"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = urllib.parse.urlsplit(re.findall(r"http://\S+", server.stdout.readline())[0])

            def ask(action: str, **request: object) -> Any:
                connection = HTTPConnection(address.netloc)
                connection.request("POST", f"/api/{action}", json.dumps(request).encode(),
                                   {"X-Token": address.fragment.removeprefix("token="),
                                    "Content-Type": "application/json"})
                return json.load(connection.getresponse())

            game = ask("start")["game"]
            times = []
            for _ in range(games):
                moves = [{"position": ""}]
                for _ in range(30):
                    position = random.choice(moves)["position"]
                    start = time.perf_counter()
                    moves = ask("position", game=game, position=position)["moves"]
                    if not moves:
                        break
                    assert len(ask("values", game=game, position=position, moves=True)["moves"]) == len(moves)
                    times.append(1000 * (time.perf_counter() - start))
        finally:
            server.terminate()
    return f"median {statistics.median(times):.1f} ms, at most {max(times):.0f} ms, over {len(times)} positions"
