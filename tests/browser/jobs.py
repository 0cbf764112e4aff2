"""An erasure or an extension waits some seconds before it starts, and may wait again."""


def let_time_pass_until(is_done, clocked, tab):
    """Moves the server's clock and the tab's, which must be installed, together."""

    def step():
        tab.wait_for_requests()
        clocked.advance(3)
        tab.page.clock.run_for(3000)

    tab.until(lambda: is_done() or step())
