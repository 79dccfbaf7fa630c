"""A tab that loads the app once, and then opens an address at a quarter of the cost of a load."""

from tests.driving import App

# The app's own pushState ignores a change of the query, so this takes the browser's.
TRAVERSE = """address => {
  History.prototype.pushState.call(history, null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}"""


class SharedTab(App):
    def __init__(self, page, address):
        super().__init__(page, address)
        super().open("data").settle()
        self._left_open = None

    def reset(self):
        """Prepares for the next test."""
        self._left_open = self.slug
        self.page.emulate_media(reduced_motion="reduce")
        self.page.mouse.move(0, 0)
        self.requests.clear()

    def open(self, path):
        """Goes there as Back or Forward would, which restores all that the address describes."""
        slug, _, query = path.partition("?")
        if slug == self._left_open:  # another page takes away the last test's player, menus and focus
            self.open("k-means" if slug == "data" else "data")
        self._left_open = None
        # The app never writes a final "&", so it remembers no step for this address.
        self.page.evaluate(TRAVERSE, f"/{slug}?{query or 'v=1'}&")
        return self.settle()
