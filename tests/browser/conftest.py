from support.browser_fixtures import browser, lab, lab_server  # noqa: F401
