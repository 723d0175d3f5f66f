import pytest

DIE = ["W", "P", "move", "flip", "joker", "joker"]
CUP = {"name": "Cup", "system": "swiss"}
both = pytest.mark.parametrize(("path", "rest"), [("matches", {}), ("tournaments", CUP)])


@both
def test_they_are_taken_and_returned_and_are_casual(api, alice, path, rest):
    made = api(alice).post(path, game="otrixx", goal=2, faces=[DIE], **rest).json()
    for shown in made, api().get(f"{path}/{made['id']}").json():
        assert (shown["goal"], shown["faces"], shown["rated"]) == (2, [DIE], False)


@both
def test_the_rulebooks_game_has_neither(api, alice, path, rest):
    made = api(alice).post(path, game="ditic", goal=None, faces=None, **rest).json()
    assert (made["goal"], made["faces"], made["rated"]) == (None, None, True)


def test_a_match_names_its_rules_and_why_it_is_casual(api, alice):
    made = api(alice).post("matches", game="ditic", goal=5).json()
    assert (made["rules"], made["casual_reason"]) == (2, "house")


@both
@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"goal": 3}, "is 1 or 2"),
        ({"goal": 10**30}, "is 1 or 2"),
        ({"goal": "2"}, "goal"),
        ({"goal": True}, "goal"),
        ({"game": "ditic", "goal": 2}, "is 5"),
        ({"game": "ditic", "faces": [DIE]}, "cannot be changed"),
        ({"faces": []}, "faces"),
        ({"faces": [[]]}, "faces"),
        ({"faces": DIE}, "faces"),
        ({"faces": [["W P", *DIE[2:]]]}, "faces"),
        ({"faces": [DIE[:5]]}, "6 faces"),
        ({"faces": [DIE, DIE]}, "1 die"),
        ({"players": 4, "faces": [DIE]}, "2 dice"),
        ({"faces": [["G", *DIE[1:]]]}, "“G” is not a face"),
        ({"faces": [["move"] * 6]}, "No token could ever be placed"),
    ],
)
def test_a_bad_value_gets_422_with_its_cause(api, alice, refusal, path, rest, values, cause):
    response = api(alice).post(path, **{"game": "otrixx"} | values | rest)
    assert refusal(response)[0] == 422
    assert cause in response.json()["message"]
