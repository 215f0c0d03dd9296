import pytest


def parse(cast, **body):
    return cast.worker.send("post", "/api/v1/parse", body)


@pytest.mark.parametrize("parser", ["neural", "classifier", "rule"])
def test_a_batch_gives_a_canonical_graph_and_triples_for_each_text(cast, parser):
    first, empty = parse(cast, texts=["two men riding a horse", ""], parser=parser).json()["results"]
    assert [(thing["name"], thing["count"]) for thing in first["graph"]["objects"]] == [
        ("man", 2),
        ("horse", 1),
    ]
    assert first["triples"] == "( men , ride , horse ) , ( men , is , 2 )"
    assert empty == {"graph": {"objects": [], "relations": []}, "triples": ""}


def test_plurals_are_expanded_on_request(cast):
    [result] = parse(cast, texts=["two men riding a horse"], expand=True).json()["results"]
    assert result["triples"] == "( men , ride , horse ) , ( men:1 , ride , horse )"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"texts": ["a" * 10_001]}, "the limit is 10,000"),
        ({"texts": ["a"] * 10_001}, "length <= 10000"),
        ({"texts": ["a" * 10_000] * 101}, "1,000,000 characters"),
        ({"texts": "a cat"}, "Expected `array`"),
        ({"texts": [], "parser": "regex"}, "regex"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(cast, body, cause):
    response = parse(cast, **body)
    assert response.status_code == 422 and cause in response.json()["detail"]
