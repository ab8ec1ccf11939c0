"""Firefox and WebKit as a system installs them. Playwright drives only its own builds of these, so Selenium does."""

import os
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.browser.driver import eventually, free_port, serving

os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

FIREFOX_STAYS_HOME = {
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # which stops whatever the others miss
    "network.proxy.type": 0,
    "network.trr.mode": 5,
}


def programs(name):
    """The path of each program that a browser needs, or None for one that is missing."""
    if name == "firefox":
        return {
            "firefox": shutil.which("firefox-esr") or shutil.which("firefox"),
            "geckodriver": shutil.which("geckodriver"),
        }
    found = {each: shutil.which(each) for each in ("WebKitWebDriver", "Xvfb", "dbus-run-session")}
    return found | {"MiniBrowser": next(map(str, Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")), None)}


@contextmanager
def firefox(folder):
    options, paths = webdriver.FirefoxOptions(), programs("firefox")
    options.binary_location = paths["firefox"]
    options.add_argument("--headless")
    saving = {"folderList": 2, "dir": str(folder), "alwaysOpenPanel": False}
    for name, value in (FIREFOX_STAYS_HOME | {f"browser.download.{k}": v for k, v in saving.items()}).items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(paths["geckodriver"])) as browser:
        yield Page(browser, folder)


@contextmanager
def webkit(folder):
    """On a screen of its own, since it cannot run without one."""
    options, url = webdriver.WebKitGTKOptions(), f"http://127.0.0.1:{(port := free_port())}"
    options.binary_location = programs("webkit")["MiniBrowser"]
    options.add_argument("--automation")
    options.add_argument("--enable-dns-prefetching=false")
    with ExitStack() as stack:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        env = {
            "PATH": os.environ["PATH"],
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "HOME": str(folder),  # where it saves a download
            "LANG": "C.UTF-8",
            "NO_AT_BRIDGE": "1",
            # With no graphics card, drawing directly is quicker than imitating one.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
        }
        command = ["dbus-run-session", "--", "WebKitWebDriver", f"--port={port}"]
        service = stack.enter_context(serving(command, url, "status", env=env, start_new_session=True))
        stack.callback(os.killpg, service.pid, signal.SIGTERM)
        connection = RemoteConnection(client_config=ClientConfig(url))
        browser = webdriver.Remote(connection, options=options, file_detector=UselessFileDetector())
        yield Page(stack.enter_context(browser), folder)


class Page:
    """What the tour does to a page. The first few methods are Playwright's, so `driver` and `looking` work on it."""

    def __init__(self, browser, folder):
        self.browser, self.folder = browser, folder

    def evaluate(self, function, *arguments):
        return self.browser.execute_script(f"return ({function})(...arguments)", *arguments)

    def locator(self, selector):
        return Element(self, self.find("css selector", selector))

    wait_for_selector = locator

    def find(self, by, selector):
        eventually(lambda: bool(self.browser.find_elements(by, selector)) or f"no {selector}", True)
        return self.browser.find_element(by, selector)

    def find_text(self, tag, text):
        return Element(self, self.find("xpath", f'//{tag}[normalize-space()="{text}"]'))

    def open(self, url):
        """In a window whose page has a projector's size."""
        self.browser.get(url)
        spare = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.browser.set_window_size(1280 + spare[0], 720 + spare[1])

    def text(self, selector="body"):
        return self.evaluate("(selector) => document.querySelector(selector)?.innerText ?? ''", selector)

    def shows(self, words, selector="body"):
        eventually(lambda: words in (text := self.text(selector)) or text, True)

    def press(self, name):
        """The button, link or tab in view that has these words."""
        named = f'@aria-label="{name}" or normalize-space()="{name}" or .//p[normalize-space()="{name}"]'
        path = f'//*[self::button or self::a or @role="tab"][{named}]'
        self.find("xpath", path)
        next(each for each in self.browser.find_elements("xpath", path) if each.is_displayed()).click()

    def drag(self, *places):
        """With the mouse, through these places in the window."""
        actions = ActionChains(self.browser, duration=30)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(*map(round, places[0])).pointer_down()
        for place in places[1:]:
            mouse.move_to_location(*map(round, place))
        mouse.pointer_up()
        actions.perform()

    def type(self, text):
        ActionChains(self.browser).send_keys(text).perform()

    def upload(self, name, text):
        (path := self.folder / name).write_text(text, encoding="utf-8")
        self.find("css selector", "[data-testid=stSidebar] input[type=file]").send_keys(str(path))

    def download(self, button, name):
        """Gives the path of the file, once the browser has written all of it."""
        self.press(button)
        path = self.folder / name
        eventually(lambda: (path.exists() and path.stat().st_size > 0) or [*self.folder.iterdir()], True)
        return path


class Element:
    def __init__(self, page, element):
        self.page, self.element, self.first = page, element, self

    def evaluate(self, function, *arguments):
        return self.page.evaluate(function, self.element, *arguments)

    def inner_text(self):
        return self.evaluate("(element) => element.innerText")

    def get_attribute(self, name):
        return self.element.get_dom_attribute(name)

    def bounding_box(self):
        return self.evaluate("(element) => element.getBoundingClientRect().toJSON()")
