"""The files that pages name."""

import gzip
import posixpath
import re

from scorekeeper.web import assets
from tests.phone import Phone


def imported(name):
    """The module and all that it imports, directly or not."""
    found, unread = set(), [name]
    while unread:
        found.add(module := unread.pop())
        source = assets.files()[module].read_text("utf-8")
        for path in re.findall(r'^(?:import|export|\})(?: .*from)? "(.+)";$', source, re.MULTILINE):
            path = posixpath.normpath(f"{module}/../{path}")
            unread += [] if path in found else [path]
    return found


def test_pages_name_every_module_that_they_need(phone, game):
    """One that isn't named would be fetched a round later, or be missing with no computer."""
    for address, first in ((game, "js/game-page.js"), ("/pocket", "js/pocket.js")):
        page = phone.get(address).html
        named = {each.get("href") or each["src"] for each in page.select("link, script[src]")}
        needed = {assets.asset(name) for name in imported(first)}
        assert (len(needed) > 20, needed - named) == (True, set())
    kept = set(page.body["data-files"].split())
    assert named - kept == {assets.asset("css/no-script.css")}


def test_a_file_is_served_only_under_its_own_hash_gzipped_and_for_good(phone):
    reply = phone.get(assets.asset("js/page.js"), **{"Accept-Encoding": "gzip"})
    assert "immutable" in reply.headers["Cache-Control"]
    assert gzip.decompress(reply.body) == phone.get(assets.asset("js/page.js")).body
    assert phone.get("/static/0ld/js/page.js").status == 404


def test_a_folder_of_styles_is_served_as_one_and_needs_no_key(app):
    reply = Phone.of(app).get(assets.asset("css/table.css"))
    assert "immutable" in reply.headers["Cache-Control"]
    parts = [path.read_bytes() for path in (assets.folder("static") / "css/table").iterdir()]
    assert [part in reply.body for part in parts] == [True] * len(parts) != []


def test_scripts_are_served_without_comments(phone):
    served = phone.get(assets.asset("js/hearts/rules.js")).body.decode()
    assert "export function score(" in served
    assert "@param" not in served


def test_no_script_nests_template_literals():
    """rjsmin would take the spaces out of the inner one."""
    for name, path in assets.files().items():
        if name.endswith(".js"):
            assert not re.search(r"\$\{[^}]*`", path.read_text("utf-8")), name


def test_replies_have_the_header_that_a_page_kept_from_any_release_renews_itself_by(phone):
    kept = phone.get("/pocket").html.html["data-edition"]
    assert phone.get("/healthz").headers["X-Assets"] == kept
