"""A WebKit window with a disk cache, which WebKit's own WebDriver lacks. Debian's Python runs it.

Its arguments are a profile folder and the proxy that all its requests go to. It reads a line of
JSON for each command, and writes one for each answer.
"""

import json
import sys

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import GLib, Gtk, WebKit2  # noqa: E402

folder, proxy = sys.argv[1:]
data = WebKit2.WebsiteDataManager(base_data_directory=folder, base_cache_directory=folder)
data.set_network_proxy_settings(
    WebKit2.NetworkProxyMode.CUSTOM, WebKit2.NetworkProxySettings.new(proxy, None)
)
data.get_cookie_manager().set_persistent_storage(
    f"{folder}/cookies", WebKit2.CookiePersistentStorage.TEXT
)
view = WebKit2.WebView(web_context=WebKit2.WebContext.new_with_website_data_manager(data))
view.get_settings().set_hardware_acceleration_policy(WebKit2.HardwareAccelerationPolicy.NEVER)
window = Gtk.Window(default_width=390, default_height=664, child=view)
window.show_all()


def say(**answer):
    print(json.dumps(answer), flush=True)


def open_address(address):
    def changed(_view, event):
        if event == WebKit2.LoadEvent.FINISHED:
            view.disconnect(listening)
            say(value=None)

    listening = view.connect("load-changed", changed)
    view.load_uri(address)


def ran(_view, result):
    try:
        say(
            value=json.loads(
                view.call_async_javascript_function_finish(result).to_json(0) or "null"
            )
        )
    except GLib.Error as error:
        say(error=error.message)


def obey(*_):
    line = sys.stdin.readline()
    if not line:
        Gtk.main_quit()
        return False
    command = json.loads(line)
    if "open" in command:
        open_address(command["open"])
    else:
        view.call_async_javascript_function(command["run"], -1, None, None, None, None, ran)
    return True


GLib.io_add_watch(sys.stdin, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, obey)
Gtk.main()
