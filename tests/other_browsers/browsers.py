"""Starts Firefox and WebKit under WebDriver. They reach any host but loopback through `proxy`."""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress

from selenium import webdriver
from selenium.webdriver.common.utils import free_port, is_connectable
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.other_browsers.tabs import WATCH_FOR_ERRORS
from tests.support import tools
from tests.support.server import eventually

# Selenium must never download a driver or report its use.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

CLASSROOM = "classroom.test"  # Firefox finds this name at loopback, but does not trust it as such.

_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.native_https_query": False,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}


@contextmanager
def firefox(folder, proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location = tools.program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.proxy = webdriver.Proxy(
        {"httpProxy": proxy, "sslProxy": proxy, "noProxy": ["127.0.0.1", CLASSROOM]}
    )
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    options.set_preference("network.dns.localDomains", CLASSROOM)
    command = [tools.program("geckodriver"), "--websocket-port=0"]
    # Without this variable, Firefox ignores the preference that turns off its remote settings.
    with _session(command, options, folder, MOZ_REMOTE_SETTINGS_DEVTOOLS="1") as driver:
        driver.script.add_preload_script(WATCH_FOR_ERRORS)
        yield driver


@contextmanager
def webkit(folder, proxy):
    options = webdriver.WebKitGTKOptions()
    # WebDriver's own way to exempt a host from the proxy crashes this browser now and then.
    for argument in ("--automation", f"--proxy=http://{proxy}", "--ignore-host=127.0.0.1"):
        options.add_argument(argument)
    command = [tools.program("WebKitWebDriver")]
    # WebKitGTK cannot run without a screen, so it gets one in memory.
    xvfb = [tools.program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with _running([*xvfb, "-screen", "0", "1400x1000x24"], stdout=subprocess.PIPE) as screen:
        variables = {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",  # Or GTK starts a bus, which outlives it.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        with _session(command, options, folder, **variables) as driver:
            yield driver


@contextmanager
def _session(command, options, folder, **variables):
    """Runs a driver and its browser, which keep all their files in `folder`."""
    environment = {"PATH": os.environ["PATH"], "HOME": folder, "TMPDIR": folder} | variables
    options.unhandled_prompt_behavior = "accept"
    port = free_port()
    with _running([*command, f"--port={port}"], env=environment):
        eventually(lambda: is_connectable(port, "127.0.0.1"))
        direct = webdriver.Proxy({"proxyType": "direct"})
        client = ClientConfig(f"http://127.0.0.1:{port}", proxy=direct, timeout=60)
        with webdriver.Remote(RemoteConnection(client_config=client), options=options) as driver:
            yield driver


@contextmanager
def _running(command, **options):
    """The program gets a process group of its own, so that its children end with it."""
    with subprocess.Popen(command, process_group=0, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
