"""Typing and applying in Firefox, whose content scripts differ most from Chromium's in just those things."""

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from tests.browser.chromium import copy_extension
from tests.browser.expectations import shown_score
from tests.browser.sites import MASTODON_HOST, on_each
from tests.browser.tools import find_program

BEFORE = "Free tickets\n\nfor the garden"
AFTER = "Café 👩‍🔬 #news\n\n\n  <b>two</b> & more\nend"


def until(driver, condition):
    return WebDriverWait(driver, 30, 0.05, [WebDriverException]).until(lambda _: condition())


def find(driver, selector, words=""):
    """The last visible match that holds these words, in the page or in the overlay's closed root."""

    def search():
        roots = [driver, *(host.shadow_root for host in driver.find_elements(By.CSS_SELECTOR, "draftcast-overlay"))]
        found = [each for root in roots for each in root.find_elements(By.CSS_SELECTOR, selector)]
        return [each for each in found if words in each.text and each.is_displayed()]

    return until(driver, search)[-1]


@pytest.fixture(scope="module")
def firefox(sites_port, server, _relay, tmp_path_factory):
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr", "firefox")
    options.accept_insecure_certs = True
    for argument in ("-headless", "--width=1366", "--height=900"):
        options.add_argument(argument)
    preferences = {
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": sites_port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": sites_port,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.forceResolve": "127.0.0.1",
        "network.trr.mode": 5,
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        driver = webdriver.Firefox(options, webdriver.FirefoxService(find_program("geckodriver")))
    with driver:
        driver.install_addon(str(copy_extension(tmp_path_factory.mktemp("firefox") / "extension")), temporary=True)

        def on_settings():  # which installing opens
            driver.switch_to.window(driver.window_handles[-1])
            return driver.current_url.endswith("options.html")

        until(driver, on_settings)
        find(driver, "#address").clear()
        find(driver, "#address").send_keys(_relay.url)
        find(driver, "#code").send_keys(server.run("pair"))
        find(driver, "button", "Pair").click()
        find(driver, "#connection", "Paired with")
        find(driver, "#host").send_keys(MASTODON_HOST)
        find(driver, "button", "Add").click()
        find(driver, "#sites", MASTODON_HOST)
        driver.switch_to.new_window("tab")
        yield driver


@on_each()
def test_typing_is_scored_and_a_suggestion_applies_and_undoes(firefox, server, relay, site):
    def expect_model(text):
        until(firefox, lambda: firefox.execute_script("return standIn.text") == text)

    relay.suggest(AFTER)
    firefox.get(site.url())
    if site.opener:
        find(firefox, "button", site.opener).click()
    find(firefox, '[aria-label="Post text"]').click()
    webdriver.ActionChains(firefox).send_keys(BEFORE.replace("\n", webdriver.Keys.ENTER)).perform()
    find(firefox, ".badge", str(shown_score(server, site, BEFORE))).click()

    find(firefox, "[aria-busy=false] button", "Apply").click()
    undo = find(firefox, "button", "Undo")
    expect_model(AFTER)
    undo.click()
    expect_model(BEFORE)
    until(firefox, lambda: relay.sent[-1] == ("advice", relay.drafts(BEFORE)[0]))
    webdriver.ActionChains(firefox).send_keys("!").perform()
    expect_model(BEFORE + "!")
