// Opens each kind of page in a real browser, and uses it.
// Usage: PERIL=build/peril [PERIL_BROWSER=Firefox] node [--test-name-pattern=TEXT] browser_test.js

import "./browser/pages.js";
import "./browser/layout.js";
import "./browser/map.js";
import "./browser/replays.js";
import "./browser/watch.js";
