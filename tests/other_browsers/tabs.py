"""A WebDriver tab, driven by what a reader sees."""

import time

from selenium.common import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

DOUBLE_CLICK_SECONDS = 0.6

# WebKit's driver reports no errors, so the page collects them, where a reload does not lose them.
# Firefox runs this before the page's own scripts. WebKit can run it only once the page has loaded.
WATCH_FOR_ERRORS = """() => {
    if (window.takeErrors || location.protocol !== "http:") return;
    window.takeErrors = () => {
        const errors = JSON.parse(sessionStorage.errors ?? "[]");
        delete sessionStorage.errors;
        return errors;
    };
    const note = (error) => (sessionStorage.errors = JSON.stringify([...takeErrors(), `${error}`]));
    console.error = note;
    addEventListener("error", (event) =>
        note(event.message ?? `not loaded: ${event.target.src ?? event.target.href}`), true);
    addEventListener("unhandledrejection", (event) => note(event.reason));
    addEventListener("securitypolicyviolation", (event) => note(event.effectiveDirective));
}"""


class Tab:
    def __init__(self, driver):
        self.driver, self._pressed_at = driver, 0

    def go(self, url):
        self.driver.get(url)
        self.evaluate("null")

    def evaluate(self, expression, *arguments):
        """Every look at the page comes through here, so each new page is watched for errors."""
        script = f"({WATCH_FOR_ERRORS})(); return {expression}"
        return self.driver.execute_script(script, *arguments)

    def close(self):
        """Leaves the page, so that it stops asking the server, and returns the errors so far."""
        errors = self.evaluate("window.takeErrors?.() ?? []")
        self.driver.get("about:blank")
        return errors

    @property
    def text(self):
        return self.evaluate("document.body?.innerText ?? ''")

    def until(self, check, what):
        """A page may redraw an element between finding and using it, which is tried again."""
        wait = WebDriverWait(self.driver, 20, 0.05, [StaleElementReferenceException])
        try:
            return wait.until(lambda _: check())
        except TimeoutException:
            raise AssertionError(
                f"Waited in vain for {what}. The page says:\n{self.text}"
            ) from None

    def sees(self, text):
        self.until(lambda: text in self.text, repr(text))

    def find(self, xpath, then=lambda element: None):
        """Waits for the first match that is shown and enabled, and hands it to `then`."""

        def use():
            self.evaluate("null")
            for element in self.driver.find_elements(By.XPATH, xpath):
                if element.is_displayed() and element.is_enabled():
                    then(element)
                    return element
            return None

        return self.until(use, xpath)

    def field(self, label):
        return self.find(f'//label[contains(., "{label}")]//*[self::input or self::textarea]')

    def press(self, name):
        self._click(f'(//button | //summary)[normalize-space()="{name}" or @aria-label="{name}"]')
        self._pressed_at = time.monotonic()

    def click_cell(self, grid, index):
        self._click(cell(grid, index))

    def _click(self, xpath):
        # Pages ignore the second click of a double click that began on a button.
        time.sleep(max(0, self._pressed_at + DOUBLE_CLICK_SECONDS - time.monotonic()))
        self.find(xpath, lambda element: element.click())

    def keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def join(self, name):
        self.field("Your name").send_keys(name, Keys.ENTER)


def cell(grid, index):
    return f'(//*[@role="grid"][contains(@aria-label, "{grid}")]//*[@role="gridcell"])[{index + 1}]'
