"""The HTTP interface, on a real server."""

import json
import random
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import httpx
import pyarrow as pa
import pytest
from starlette.testclient import TestClient

import wordwalk
from conftest import MARKUP
from harness import BIN, served
from wordwalk.io.hurry import in_a_hurry
from wordwalk.web import desk, questions
from wordwalk.web.app import create_app
from wordwalk.web.replies import table_reply
from wordwalk.web.routes import ROUTES


def client_of(server):
    return httpx.Client(base_url=server.url, trust_env=False, timeout=60)


@pytest.fixture(scope="module")
def server(stocked):
    with served(stocked.path) as running:
        yield running
    assert "Traceback" not in "".join(running.log)


@pytest.fixture(scope="module")
def http(server):
    with client_of(server) as client:
        yield client


def in_process(index, **settings):
    return TestClient(create_app(index, **settings), base_url="http://localhost")


@pytest.mark.parametrize(
    ("address", "command"),
    [
        ("score?a=Dogs&b=cat&measure=", "score|Dogs|cat"),
        ("score?a=dog&b=cat&measure=alpha&alpha=0.5&exact=true", "score|dog|cat|-m|alpha|--alpha|0.5|--exact"),
        ("score?a=dog&b=cat&measure=lin&ic=semcor", "score|dog|cat|-m|lin"),
        ("score?a=dog&b=cat&measure=dependency", "score|dog|cat|-m|dependency"),
        ("neighbors?word=dog&k=3", "neighbors|dog|-k|3"),
        ("neighbors?word=dog&word=cat&minus=shoe&pos=n", "neighbors|dog|cat|--minus|shoe|--pos|n"),
        ("neighbors?word=dog&by_sense=1&rank=score", "neighbors|dog|--by-sense|--rank|score"),
        ("neighbors?word=dog&measure=wup", "neighbors|dog|-m|wup"),
        ("senses?word=geese", "senses|geese"),
        ("explain?a=corgi&b=cat", "explain|corgi|cat"),
        ("expand?query=hot+dog+NOT+cat&k=2", "expand|hot dog NOT cat|-k|2"),
        ("measures", "measures"),
    ],
)
def test_an_answer_is_the_shells_json(http, shell, stocked, address, command):
    printed = json.loads(shell(*command.split("|"), "--json", on=stocked.path).stdout)
    for _ in range(2):
        assert (answer := http.get(f"/api/{address}")).status_code == 200 and answer.json() == printed


def test_a_posts_answer_is_the_shells_json(http, shell, stocked):
    def printed(*command, stdin=None):
        return json.loads(shell(*command, "--json", on=stocked.path, stdin=stdin).stdout)

    pairs = [["dog", "cat"], ["IKEA dog", "a\\b é"], ["zzz dog", "cat"]]
    table = "word1,word2\n" + "".join(f"{a},{b}\n" for a, b in pairs)
    assert http.post("/api/pairs", json={"pairs": pairs}).json() == printed("pairs", "-", stdin=table)
    assert http.post("/api/disambiguate", json={"text": "dogs chase"}).json() == printed("disambiguate", "dogs chase")
    [row] = http.post(
        "/api/pairs", json={"pairs": [{"word1": "dog", "word2": "run", "pos": "v"}], "measure": "path"}
    ).json()
    assert (row["word1"], row["path_score"]) == ("dog#v", pytest.approx(1 / 3))
    matrix = http.post("/api/matrix", json={"words": ["dog", "zzz"], "others": ["puppy"], "measure": "path"}).json()
    assert matrix == {"words": ["dog", "zzz"], "others": ["puppy"], "scores": [[1 / 2], [None]]}
    assert http.get("/api/lucene_query?query=corgi").json() == stocked.lucene_query("corgi")
    assert http.get("/api/elasticsearch_query?query=dog&field=x").json() == stocked.elasticsearch_query("dog", "x")


def test_any_table_becomes_the_json_of_its_rows():
    draw = random.Random(0)
    texts = [None, "", 'a"b', "\\", "\n\0", "é😀", "</script>"]
    for rows in range(30):
        table = pa.table({
            "word": pa.array([draw.choice(texts[1:]) for _ in range(rows)], pa.string()),
            "score": pa.array(draw.choices([None, 0, 1, 1e-9, -draw.random(), 1e6], k=rows), pa.float64()),
            "note": pa.array([draw.choice(texts[: rows % 3 * 3 + 1]) for _ in range(rows)], pa.string()),
        })  # fmt: skip
        assert json.loads(table_reply(table).body) == table.to_pylist()


@pytest.mark.parametrize(
    ("address", "command", "status"),
    [
        ("score?a=dogg&b=cat", "score|dogg|cat", 404),
        ("score?a=&b=cat", "score||cat", 404),
        ("score?a=hot&b=cat&measure=wup", "score|hot|cat|-m|wup", 404),
        ("score?a=dog&b=cat&measure=nonsense", "score|dog|cat|-m|nonsense", 400),
        ("score?a=dog&b=cat&alpha=0.5", "score|dog|cat|--alpha|0.5", 400),
        ("score?a=dog&b=cat&measure=blend", "score|dog|cat|-m|blend", 409),
        ("score?a=dog&b=cat&measure=alpha&model=../x", "score|dog|cat|-m|alpha|--model|../x", 409),
        ("neighbors?word=dogg", "neighbors|dogg", 404),
        ("neighbors?word=dog&k=-1", "neighbors|dog|-k|-1", 400),
        ("neighbors?word=dog&to=fr", "neighbors|dog|--to|fr", 400),
        ("expand?query=dog&corpus=/etc", "expand|dog|--corpus|/etc", 409),
    ],
)
def test_a_mistake_gets_the_shells_message_without_any_path(http, shell, stocked, address, command, status):
    told = shell(*command.split("|"), on=stocked.path, status=2 if status == 400 else 1).stderr
    told = told.replace(f" --warehouse {stocked.path}", "").replace(str(stocked.path), "The warehouse")
    answer = http.get(f"/api/{address}")
    assert (answer.status_code, f"wordwalk: {answer.json()['reason']}\n") == (status, told)
    assert answer.json().get("score") is None


@pytest.mark.parametrize(
    ("address", "body", "status", "told"),
    [
        ("score?a=dog", None, 400, "b: it is needed"),
        ("score?a=dog&a=cat&b=cat", None, 400, "a: input should be a valid string"),
        ("score?a=dog&b=cat&warehouse=/tmp", None, 400, "warehouse: this route takes nothing"),
        ("score?a=dog&b=cat&measure=alpha&alpha=nan", None, 400, "finite number"),
        ("neighbors?word=dog&k=1001", None, 400, "k is at most 1,000"),
        ("expand?query=" + "a" * 60_001, None, 414, "at most 60,000 bytes"),
        ("pairs", None, 405, "lists the routes"),
        ("nothing", None, 404, "lists the routes"),
        ("pairs", b"{", 400, "no JSON"),
        ("pairs", b'{"pairs": [["\\ud800", "a"]]}', 400, "no JSON"),
        ("pairs", b"[" * 100_000, 400, "no JSON"),
        ("pairs", [["a", "b"]], 400, "The body: it must be an object"),
        ("pairs?measure=wup", {"pairs": []}, 400, "in its JSON body"),
        ("pairs", {"pairs": [["a"]]}, 400, "Pass pairs of terms"),
        ("pairs", {"pairs": [[{}, ["a"]]]}, 400, "Terms must be text"),
        ("pairs", {"pairs": [["a", "b"]] * 200_001}, 400, "at most 200,000 items"),
        ("pairs", {"pairs": [["a", "b"]] * 101, "exact": True}, 400, "the limit for it is 100"),
        ("matrix", {"words": ["a"] * 1001}, 400, "1,002,001 scores, and the limit for it is 1,000,000"),
        ("matrix", {"words": ["a"] * 500, "measure": "zkl"}, 400, "the limit for it is 200,000"),
        ("matrix", {"words": ["a", 1]}, 400, "words[1]: input should be a valid string"),
        ("clusters", {"words": ["a"] * 201}, 400, "at most 200 items"),
        ("disambiguate", {"text": "a" * 200_001}, 400, "at most 200,000 characters"),
        ("disambiguate", {"text": "a", "measure": "wup"}, 400, "Disambiguation goes by"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_wrong_or_large_question_is_refused_with_its_cause(http, address, body, status, told):
    content = body if body is None or isinstance(body, bytes) else json.dumps(body)
    answer = http.request("GET" if body is None else "POST", f"/api/{address}", content=content)
    assert answer.status_code == status and told in answer.json()["reason"]


def test_a_long_body_is_refused_before_it_is_all_sent(server, http):
    with socket.create_connection(("127.0.0.1", httpx.URL(server.url).port), timeout=10) as connection:
        connection.sendall(b"POST /api/pairs HTTP/1.1\r\nHost: localhost\r\nContent-Length: 16000001\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 413")
    assert http.post("/api/pairs", content=(b" " * 1_000_000 for _ in range(17))).status_code == 413


def test_no_file_that_a_caller_names_is_opened(http, stocked, tmp_path):
    (file := tmp_path / "secret.txt").write_text("puppy cat\n")
    assert stocked.score("dog", "cat", "lin", ic=str(file)) != stocked.score("dog", "cat", "lin")
    asked = {"measure": "lin", "ic": str(file)}
    for answer in (
        http.get("/api/score", params=asked | {"a": "dog", "b": "cat"}),
        http.get("/api/picture", params=asked | {"a": "dog", "b": "cat"}),
        http.post("/api/matrix", json=asked | {"words": ["dog"]}),
    ):
        assert answer.status_code == 400 and "opens no file" in answer.json()["reason"]
    assert "puppy" not in http.get("/api/neighbors", params={"word": "dog", "within": str(file)}).text
    assert "puppy" not in http.post("/api/disambiguate", json={"text": str(file)}).text
    assert http.get("/explorer/%2e%2e/app.py").status_code == 404
    assert str(stocked.path) not in http.get("/api/contents").text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "LocalHost.:80"}, 200),
        ({"host": "[::1]:8000"}, 200),
        ({"host": "localhost", "origin": "http://localhost"}, 200),
        ({"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}, 200),
        ({"host": "evil.example"}, 400),
        ({"host": "localhost.evil.example"}, 400),
        ({"host": "localhost:80@evil.example"}, 400),
        ({"host": "192.0.2.1"}, 400),
        ({"origin": "https://evil.example"}, 403),
        ({"host": "localhost:8000", "origin": "http://localhost:3000"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site", "sec-fetch-dest": "image"}, 403),
    ],
)
def test_only_its_own_names_and_origin_are_let_in(http, headers, status):
    for address in ("/", "/api/score?a=dog&b=cat", "/openapi.json"):
        answer = http.get(address, headers=headers)
        assert answer.status_code == status and "access-control-allow-origin" not in answer.headers


def test_a_server_on_every_address_answers_as_any_address_but_under_no_other_name(mini):
    with in_process(mini, allows_addresses=True) as client:
        statuses = [client.get("/", headers={"host": host}).status_code for host in ("192.0.2.1:80", "evil.example")]
    assert statuses == [200, 400]


def test_workers_follow_a_rebuild_and_let_in_what_they_are_told_to(scratch, tmp_path):
    options = ["--workers", "2", "--allow-host", "Words.example", "--allow-origin", "https://Shop.example:443/"]
    (tmp_path / "terms.csv").write_text("corgi,kind of,dog\n")
    with served(scratch, *options) as server, client_of(server) as client:
        allowed = {"host": "words.example", "origin": "https://shop.example", "connection": "close"}

        def statuses():
            return {client.get("/api/score?a=corgi&b=dog", headers=allowed).status_code for _ in range(20)}

        assert statuses() == {404}
        wordwalk.open(scratch).add_terms("pets", tmp_path / "terms.csv")
        time.sleep(0.3)
        assert statuses() == {200}
        asking = {"access-control-request-method": "POST", "access-control-request-headers": "content-type"}
        for answer in (
            client.options("/api/pairs", headers=allowed | asking),
            client.get("/api/score", headers=allowed),
        ):
            assert answer.headers["access-control-allow-origin"] == "https://shop.example"
        assert client.get("/", headers={"origin": "https://evil.example"}).status_code == 403
    assert server.log == []


def test_heavy_calls_hold_up_no_light_one_and_only_so_many_wait(mini, monkeypatch):
    index, started, release = wordwalk.open(mini.path), threading.Semaphore(0), threading.Event()
    matrix = index.matrix

    def slow_matrix(words):
        started.release()
        assert release.wait(30)
        return matrix(words)

    monkeypatch.setattr(index, "matrix", slow_matrix)
    monkeypatch.setattr(desk, "MAX_HEAVY_WAITING", 0)
    with in_process(index) as client, ThreadPoolExecutor() as pool:
        heavy = [pool.submit(client.post, "/api/matrix", json={"words": ["dog"] * 50}) for _ in range(2)]
        assert all(started.acquire(timeout=30) for _ in heavy)
        assert client.post("/api/matrix", json={"words": ["dog"] * 50}).status_code == 429
        light = [client.get("/api/senses?word=dog"), client.post("/api/pairs", json={"pairs": [["dog", "cat"]]})]
        release.set()
        assert {answer.status_code for answer in [*light, *(call.result() for call in heavy)]} == {200}


def test_only_a_mere_look_up_is_answered_in_the_event_loop(mini):
    index = wordwalk.open(mini.path)
    jobs = {
        lambda: index.score("dog", "cat"): True,
        lambda: index.neighbors("dog"): True,
        lambda: index.score("dog", "cat", "lesk"): False,
        lambda: index.neighbors(["dog", "cat"]): False,
    }
    assert [in_a_hurry(job) for job in jobs] == [None] * len(jobs)
    for job, is_look_up in jobs.items():
        answer = job()
        assert in_a_hurry(job) == (answer if is_look_up else None)


def test_a_damaged_warehouse_is_the_servers_fault(scratch):
    [shard] = scratch.glob("parts/walks-relatedness/*/entries-*")
    shard.unlink()
    with in_process(wordwalk.open(scratch)) as client:
        answer = client.get("/api/score?a=dog&b=cat")
    assert answer.status_code == 503 and answer.json()["reason"].endswith("Run `wordwalk build`.")


def test_a_picture_holds_text_as_text(http):
    answer = http.get("/api/picture", params={"a": MARKUP, "b": "cat"})
    picture = ElementTree.fromstring(answer.text)
    assert answer.headers["content-type"] == "image/svg+xml" and MARKUP in "".join(picture.itertext())
    assert not {shape.tag.partition("}")[2] for shape in picture.iter()} & {"script", "img"}


def test_seeded_requests_get_no_5xx_and_answers_of_the_described_types(server, http, tmp_path):
    described = http.get("/openapi.json").json()["paths"]
    assert list(described) == [route.path for route in ROUTES]
    checks = "not_a_server_error,response_schema_conformance,content_type_conformance,status_code_conformance"
    command = [BIN / "schemathesis", "run", f"{server.url}/openapi.json", "--checks", checks, "--seed", "1"]
    command += ["--max-examples", "12", "--phases", "examples,fuzzing", "--suppress-health-check", "all"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_manual_states_the_limits():
    from test_docs import PAGES

    limits = [value for name, value in vars(questions).items() if name.startswith("MAX_")]
    assert [limit for limit in [*limits, desk.MAX_HEAVY_WAITING] if f"{limit:,}" not in PAGES["serve"]] == []


@pytest.mark.parametrize(
    ("options", "status", "told"),
    [
        (["--allow-origin", "shop.example"], 2, "is no origin"),
        (["--allow-host", "http://words.example"], 2, "is no host"),
        (["--warehouse", "nowhere"], 1, "No index is built"),
    ],
)
def test_a_wrong_start_names_the_remedy(shell, options, status, told):
    assert told in shell("serve", *options, status=status).stderr


def test_a_port_that_is_taken_and_a_missing_extra_name_their_remedies(shell, server, monkeypatch):
    assert "another --port" in shell("serve", "--port", httpx.URL(server.url).port, status=1).stderr
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    monkeypatch.delitem(sys.modules, "wordwalk.web.server")
    assert "pip install '.[serve]'" in shell("serve", status=2).stderr
