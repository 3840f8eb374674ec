"""stock_client.py PORT VERSION: opens a table with Python's own TLS, at that version at most."""
import json
import socket
import ssl
import sys

context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
context.check_hostname = False
context.verify_mode = ssl.CERT_NONE
context.maximum_version = ssl.TLSVersion[sys.argv[2]]
try:
    link = context.wrap_socket(socket.create_connection(("127.0.0.1", int(sys.argv[1]))))
except ssl.SSLError as error:
    sys.exit(error.reason)

print(link.version())
lines = link.makefile("rw", encoding="utf-8")
for request in (
    {"type": "hello", "protocol": 1, "name": "Py", "password": "sesame"},
    {"type": "create", "game": "zapper"},
):
    print(json.dumps(request), file=lines, flush=True)
    print(json.loads(lines.readline())["type"])
