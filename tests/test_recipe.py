import random

import pytest

from linreg.notes import Refusal
from linreg.recipe import TYPE_OF, Method, Recipe
from linreg.session.links import from_link, to_link

EVERYTHING = Recipe().change(
    rows=40, weights=(1.5, -2), true_intercept=3, x_min=-1, x_max=1e9, noise=0.1, data_seed=7, outliers=0.1,
    correlation=0.5, curvature=2, growing_noise=1, cells=[(3, "y", 2.5), (41, "x1", "7")], dropped=[4],
    used=[5], lasso=0.25, orthonormal=False, tune="rows", chosen_from=["a", "b"],
    target="x2", features=["y", "x1"], degree=2, ridge=1e-9, standardize_penalty=True, intercept=False,
    figure_title="T", figure_x="<x>", figure_y="1", log10=["a"], sqrt=["b"], reciprocal=["c"],
    logs=["y"], products=[("y", "x1")], holdout=0.2, method="minibatch", rule="adam", rate=0.1 + 0.2, decay=9,
    steps=0, start=[1], start_intercept=2, batch_size=4, seed=5, scale=False, clock="rows", errors="hc3",
    race=[Method(), Method("sgd", rate=1e-3)], confidence=0.9, panel="plane", landscape="bowl", log_loss=False,
    snapshots=[0, 1, 2, 3, 4, 5], usual_race="rates", lesson=2, degrees=[("x1", 3)],
    weight="x1", weight_power=-2, baseline=[("x1", "a")], only=[("x1", "2"), ("x1", 3)], between=[("y", "", 4.5)],
)  # fmt: skip


def test_a_link_holds_every_setting():
    assert from_link(to_link(EVERYTHING)) == (EVERYTHING, ())
    of_files = {"source", "sample", "digest", *vars(EVERYTHING.reading), *vars(EVERYTHING.second_reading)}
    of_files |= {"typed", "second_digest"}
    assert set(to_link(EVERYTHING)) == set(TYPE_OF) - of_files | {"v"}


def test_a_second_file_has_every_reading_setting_that_the_first_has():
    for name, default in vars(Recipe().reading).items():
        assert (TYPE_OF[f"second_{name}"], Recipe().get(f"second_{name}")) == (TYPE_OF[name], default)


def test_a_link_of_version_one_keeps_its_meaning():
    recipe, notes = from_link({"v": "1", "method": "sgd", "weights": "[2.0,3.0]", "race": '[{},{"rate":0.5}]'})
    assert not notes
    assert recipe.method == Method("sgd", "plain", None, None, None, (), 0.0, 16, 0, True)
    assert recipe.race.race == (Method("batch"), Method("batch", rate=0.5))
    assert list(vars(recipe.generator).values()) == [100, (2.0, 3.0), 0.8, 0.0, 5.0, 0.3, 0, 0.0, 0.0, 0.0, 0.0]


@pytest.mark.parametrize("source", ["file", "generate"])
def test_nothing_of_a_file_goes_into_a_link(source):
    recipe = Recipe().change(source=source, digest="secret", sheet="secret", missing=["secret"], ridge=2)
    if source == "file":
        recipe = recipe.change(target="secret", features=["secret"], cells=[(1, "secret", 777)], start=[777])
        recipe = recipe.change(race=[Method(start_intercept=777)], logs=["secret"], products=[("secret", "x")])
        recipe = recipe.change(only=[("x", "secret")], between=[("x", "", 777)], baseline=[("x", "secret")])
    link = to_link(recipe)
    assert "secret" not in str(link) and "777" not in str(link)
    assert link["ridge"] == "2.0"


@pytest.mark.parametrize(
    ("name", "text"),
    [("rows", "1000000000"), ("rows", "-3"), ("rate", "NaN"), ("noise", "Infinity"), ("method", "magic"),
     ("weights", "[1,"), ("weights", "[" * 5000), ("steps", "9" * 5000), ("race", "[{},{},{},{},{}]"), ("self", "1")],
    ids=lambda value: value[:12],
)  # fmt: skip
def test_a_mangled_value_falls_back_to_its_default_with_a_note(name, text):
    recipe, notes = from_link({"v": "1", name: text, "degree": "3"})
    assert recipe == Recipe().change(degree=3)
    assert name in notes[0].text


def test_a_refused_value_says_what_is_allowed():
    with pytest.raises(Refusal, match="steps must be at most 1,000,000"):
        Recipe().change(steps=2_000_000)
    with pytest.raises(Refusal, match="rate must be above 0"):
        Recipe().change(rate=-1)


def test_fuzzed_links_always_give_a_recipe(fuzz_rounds):
    chance, link = random.Random(0), to_link(EVERYTHING)
    scraps = [*link.values(), "null", "true", "{}", "[[]]", '"', "1e999", "-0", "\x00", '"\\ud800"', "é", ",", "]"]
    for _ in range(100 * fuzz_rounds):
        mangled = dict(link)
        for name in chance.sample(sorted(TYPE_OF), 6):
            text, cut = mangled.get(name, ""), chance.randrange(9)
            mangled[name] = chance.choice([chance.choice(scraps), text[:cut] + chance.choice(scraps) + text[cut:]])
        recipe, _ = from_link(mangled)
        again, notes = from_link(to_link(recipe))
        assert not notes and to_link(again) == to_link(recipe)
        assert str(to_link(recipe)).encode()
