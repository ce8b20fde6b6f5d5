"""The explorer under many visitors."""

import html
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect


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
