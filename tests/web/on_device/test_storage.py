"""The browser's store: shared by tabs, full, cleared, refused, and as it was released."""

import sqlite3
from contextlib import closing

from harness import refused, scores
from phones import go
from playwright.sync_api import expect
from test_web_pages import expect_scores, punch

START_GAMES = """async (tab) => {
  const script = document.querySelector("script[src$='/main.js']").src;
  const { transport } = await import(new URL("transport.js", script));
  const go = new BroadcastChannel("go");
  const start = async (number) => {
    const body = JSON.stringify({ request: `${tab}-game-${number}`, players: [{ name: tab }] });
    const headers = { "content-type": "application/json" };
    return (await transport.send("/games", { method: "POST", body, headers })).status;
  };
  window.started = new Promise((resolve) => (go.onmessage = resolve)).then(() =>
    Promise.all([...Array(15).keys()].map(start)),
  );
}"""


def test_two_tabs_share_one_store(phone):
    first, second = phone.open(), phone.open()
    game = first.api.new_game("Ann", "Bob", target=10_000)
    for tab in first, second:
        go(tab, f"#/score/{game['id']}")
        expect_scores(tab, 0, 0)
    punch(first, 300, "Ann")
    expect_scores(second, 300, 0)
    punch(second, 450, "Bob")
    expect_scores(first, 300, 450)
    expect(first.get_by_text("has not agreed to keep your games")).to_be_visible()

    first.evaluate(START_GAMES, "First")
    second.evaluate(START_GAMES, "Second")
    first.evaluate("new BroadcastChannel('go').postMessage('at once')")
    assert first.evaluate("started") == second.evaluate("started") == [201] * 15
    assert len(first.api.read("/games")) == len(second.api.read("/games")) == 31


def test_a_full_store_says_so_and_a_cleared_one_is_filled_again(phone, host):
    page = phone.open("licences.txt")
    origin = page.evaluate("location.origin")
    browser = page.context.new_cdp_session(page)
    # Chromium remembers for a while that there was room, so the limit comes first.
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    page = phone.open()
    new = {"players": [{"name": "Ann"}, {"name": "Bob"}]}
    assert "storage is full" in refused(page.api.submit("/games", **new), 503)["storage"]
    expect(page.get_by_text("storage is full, so new entries are not saved")).to_be_visible()
    assert page.api.read("/games") == []

    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    game = page.api.new_game("Ann", "Bob", totals=[300])
    expect(page.get_by_text("storage is full")).to_have_count(0)
    browser.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb"})
    page.api.enter(game, "score", seat=1, points=50)
    page.reload()
    assert scores(page.api.read(f"/games/{game['id']}")) == [300, 50]


def test_a_browser_that_allows_no_storage_is_told_so_and_still_keeps_score(phone, host):
    (worker,) = (name for name in host.files if name.endswith("/api-worker.js"))
    refusal = b"indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };"
    host.files[worker] += refusal
    page = phone.open()
    expect(page.get_by_text("lets the app save nothing")).to_be_visible()
    assert scores(page.api.new_game("Ann", "Bob", totals=[300])) == [300, 0]


WRITE_FORMAT_1 = """(bytes) => new Promise((resolve) => {
  const opening = indexedDB.open("farkle-games", 1);
  opening.onupgradeneeded = () => {
    const records = opening.result.createObjectStore("records");
    records.createIndex("written", "written");
    records.put({ revision: 7, size: bytes.length }, "head");
    for (let offset = 0; offset < bytes.length; offset += 32768) {
      const chunk = new Uint8Array(bytes.slice(offset, offset + 32768));
      records.put({ offset, written: 7, bytes: chunk }, offset);
    }
  };
  opening.onsuccess = () => resolve(opening.result.close());
})"""


def test_a_store_of_format_1_opens(phone, request):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(
            (request.config.rootpath / "tests/samples/database-3.sql").read_text()
        )
        stored = {game_id for (game_id,) in database.execute("SELECT id FROM games")}
        phone.open("licences.txt").evaluate(WRITE_FORMAT_1, list(database.serialize()))
    assert stored
    assert {game["id"] for game in phone.open().api.read("/games")} == stored
