"""Does what the browser client does on its WebSocket, through a proxy: page.py URL TOKEN EXAMPLE."""

import json, sys

import websocket

url, token, example = sys.argv[1:]
events = url.replace("http", "ws", 1) + "/v1/worlds/main/events"

socket = websocket.create_connection(events, origin=url, timeout=30)
socket.send(json.dumps({"token": token}))
assert "welcome" in json.loads(socket.recv())
socket.send(json.dumps({"get": "game.view", "request_id": 1}))
reply = next(message for message in map(json.loads, socket) if "request_id" in message)
assert "game" in reply["ok"], reply
socket.send(example.splitlines()[0].removeprefix("> "))
changes = next(message["changes"] for message in map(json.loads, socket) if "changes" in message)
assert changes["patch"][0]["path"] == "", changes
socket.close()

try:
    websocket.create_connection(events, origin="https://other.example.com", timeout=30)
    sys.exit("another site's page was let in")
except websocket.WebSocketBadStatusException as refusal:
    assert refusal.status_code == 403, refusal
