"""`scorekeeper`, with a one-line Flask app answering /one-line on the same server."""

from flask import Flask

from scorekeeper.cli import http_server, main
from scorekeeper.cli.http_server import make_server

bare = Flask(__name__)
bare.add_url_rule("/one-line", view_func=lambda: "<p>Hello</p>")


def make_shared_server(app, *others):
    def either(environ, start_response):
        return (bare if environ["PATH_INFO"] == "/one-line" else app)(environ, start_response)

    return make_server(either, *others)


http_server.make_server = make_shared_server
main()
