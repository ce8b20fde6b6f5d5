"""The explorer on Neo4j, through a reload, and under many visitors."""

import html
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

import sensegraph
from tests.browser.driving import go
from tests.tiny_wordnet import SYNSETS, write_wordnet

DOGLESS = {name: SYNSETS[name] for name in ("good.a", "bad.a", "fine.s")}


def test_all_three_pages_on_neo4j(visit, start_explorer, tiny_server):
    with start_explorer("--neo4j", tiny_server.uri) as url:
        page = visit("/?q=dog&view=relations", at=url)
        expect(page.get_by_test_id("stSidebar")).to_contain_text(f"Neo4j at {tiny_server.uri}")
        expect(page.locator(".sg-row", has_text="from animal")).to_contain_text("head")
        page.locator(".sg-entry").get_by_role("link", name="Compare").click()
        expect(page.locator('[data-measure="wup"]')).to_contain_text("0.800")
        page.get_by_role("button", name="Cypher").click()
        page.get_by_role("link", name="Open in the Cypher page").first.click()
        expect(page.locator(".st-key-sg-result")).to_contain_text("1 row")
        expect(page.locator("td[role=gridcell]").first).to_have_text("dog.n.01")
        page.close()


def test_another_wordnet_is_picked_up(visit, start_explorer, tiny_folder, tmp_path):
    """The new one has adjectives only: no dog, no taxonomy."""
    sensegraph.load(tiny_folder, graph="changing")
    with start_explorer("--graph", "changing") as url:
        page = visit(at=url)
        expect(page.locator(".sg h1")).to_have_text("dog")
        sensegraph.load(write_wordnet(tmp_path, DOGLESS, "Other WordNet 2.0"), graph="changing")
        go(page, "/?view=senses")
        expect(page.get_by_test_id("stSidebar")).to_contain_text("Other WordNet 2.0")
        expect(page.locator(".sg-tree")).to_contain_text("with no hypernyms")
        go(page, "/compare")
        expect(page.locator('[data-measure="lin"]')).to_contain_text("no taxonomy")
        page.close()


def test_twenty_visitors_at_once_get_their_own_answers(explorer, wordnet_embedded):
    """They speak the browser's protocol, since twenty browsers would only take turns."""
    words = """apple bridge candle desert engine forest garden hammer island jacket kettle ladder
        mirror needle orange pencil rabbit saddle tunnel violin""".split()  # noqa: SIM905
    together = Barrier(len(words), timeout=120)

    def ask(socket, page, query):
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = page, query
        together.wait()
        socket.send(request.SerializeToString())
        answer = b""
        while not ForwardMsg.FromString(message := socket.recv(120)).HasField("script_finished"):
            answer += message
        return answer.decode(errors="ignore")

    def visitor(word):
        stream = explorer.replace("http", "ws") + "/_stcore/stream"
        with connect(stream, proxy=None, max_size=None) as socket:
            views = [("", f"q={word}"), ("compare", f"a={word}&b=cat"), ("", "q=quickly")]
            return [ask(socket, *view) for view in views]

    with ThreadPoolExecutor(len(words)) as pool:
        answers = list(pool.map(visitor, words))
    for word, (entry, comparison, later) in zip(words, answers, strict=True):
        assert wordnet_embedded.senses(word)[0].synset in entry
        lin = wordnet_embedded.similarity(word, "cat")["lin"]
        assert f"{lin.a} · {lin.b}</p></div><strong>{lin.score:.3f}<" in html.unescape(comparison)
        assert [other for other in words if f"?q={other}" in later] == [word]
