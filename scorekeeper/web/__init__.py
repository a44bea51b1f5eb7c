"""The web app. The only package that knows Flask."""

from datetime import timedelta
from pathlib import Path

import click
from flask import Flask

from scorekeeper.actions.backups import prepare
from scorekeeper.data_dir import DataDir
from scorekeeper.importer.moving import data_folder, keep_portable
from scorekeeper.network import Address
from scorekeeper.terminal import show_invitation
from scorekeeper.web import (
    archive,
    assets,
    auth,
    context,
    csrf,
    errors,
    headers,
    languages,
    narrowing,
    templating,
)
from scorekeeper.web.views import (
    corrections,
    exporting,
    history,
    home,
    importing,
    joining,
    menu,
    outbox,
    players,
    pwa,
    recap,
    results,
    sharing,
    starting,
    table,
    watching,
)

MAX_FORM = 64 * 1024
VIEWS = (
    home,
    starting,
    table,
    outbox,
    corrections,
    menu,
    recap,
    history,
    players,
    sharing,
    watching,
    results,
    importing,
    exporting,
    pwa,
    joining,
)


def create_app(
    data: str | Path | None = None,
    address: Address | None = None,
    gated: bool = True,
    demo: bool = False,
) -> Flask:
    """The app for the household whose data folder is `data`, or the default one."""
    data_dir = data_folder(data)
    prepare(data_dir)
    keep_portable(data_dir)
    site = context.Site(data_dir, address or _flask_run_address(data_dir, gated), gated, demo)
    app = Flask(
        __name__,
        instance_path=str(data_dir.folder),
        template_folder=assets.folder("templates"),
        static_folder=assets.folder("static"),
        static_url_path=assets.address(),
    )
    app.config.update(
        SECRET_KEY=data_dir.secret(),
        MAX_CONTENT_LENGTH=MAX_FORM,
        SESSION_COOKIE_NAME=f"{site.cookie}_session",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=site.address.secure,
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
        WTF_CSRF_TIME_LIMIT=None,  # the default hour is shorter than a game night
        WTF_I18N_ENABLED=False,
    )
    context.init_app(app, site)
    # The key comes first, once there is a language to ask for it in.
    for part in (
        languages,
        auth,
        csrf,
        headers,
        errors,
        templating,
        narrowing,
        archive,
        assets,
    ):
        part.init_app(app)
    for view in VIEWS:
        app.register_blueprint(view.blueprint)
    return app


def _flask_run_address(data_dir: DataDir, gated: bool) -> Address:
    """Under `flask run`, prints the join link for its host and port."""
    running = click.get_current_context(silent=True)
    if running is None or running.info_name != "run":
        return Address()
    address = Address(running.params["host"], running.params["port"])
    data_dir.remember_served(address, gated)
    show_invitation(address, data_dir.key() if gated else None)
    return address
