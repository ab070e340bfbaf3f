from engine.estates.content import MoveTo, PayEach, Tax, Windfall
from tests.support.mods import BASE, TINY, errors, mod, stack, tile


def ids(loaded):
    return [found.manifest.id for found in loaded.mods]


def salary(name, amount, head=""):
    return mod(name, head, rules=f"[rules]\ngo_salary = {amount}")


def test_the_last_mod_wins_per_key():
    first = mod("a", rules="[rules]\ngo_salary = 1\nstarting_balance = 7")
    rules = stack(first, salary("b", 2)).content.rules
    assert (rules.go_salary, rules.starting_balance) == (2, 7)


def test_base_goes_under_an_empty_list_or_a_first_mod_without_a_start():
    assert ids(stack()) == ["base"]
    assert ids(stack(salary("a", 1))) == ["base", "a"]


def test_nothing_is_implied_under_a_mod_with_a_start():
    loaded = stack(mod(properties=TINY))
    assert ids(loaded) == ["mine"]
    assert len(loaded.content.tiles) == 2
    assert loaded.content.rules.starting_balance == 1500


def test_an_entry_changes_only_the_keys_that_it_gives_and_keeps_its_place():
    loaded = stack(mod(properties='[[tile]]\nid = "rope_walk"\nprice = 99'))
    changed = loaded.content.tiles[2]
    assert (changed.name, changed.price, changed.house_cost) == ("Rope Walk", 99, 50)


def test_a_complete_entry_inherits_nothing():
    text = """[[tile]]
id = "fibre_grid"
name = "Mews"
type = "property"
group = "brown"
price = 70
house_cost = 50
rents = [1, 2, 3, 4, 5, 6]"""
    assert tile(stack(mod(properties=text)), "fibre_grid").rent_model == "houses"


def test_a_change_of_type_drops_the_old_keys_without_a_warning():
    loaded = stack(mod(properties='[[tile]]\nid = "rope_walk"\ntype = "tax"\namount = 5'))
    assert tile(loaded, "rope_walk") == Tax(id="rope_walk", name="Rope Walk", amount=5)
    assert loaded.warnings == ()


def test_a_cards_effect_can_be_changed_in_part_or_in_kind():
    text = """chance = [
{ id = "film_crew", effect.amount = 9 },
{ id = "open_day", effect = { collect_go = false } },
{ id = "first_tram", effect = { type = "pay_each", amount = 3 } },
]"""
    loaded = stack(mod(cards=text))
    effects = {card.id: card.effect for card in loaded.content.chance}
    assert effects["film_crew"] == Windfall(9)
    assert effects["open_day"] == MoveTo("solar_farm", collect_go=False)
    assert effects["first_tram"] == PayEach(3)
    assert loaded.warnings == ()


def test_entries_are_appended_placed_moved_and_removed():
    text = """tile = [
{ id = "last", name = "L", type = "free_parking" },
{ id = "park", name = "P", type = "free_parking", after = "go" },
{ id = "cell", after = "last" },
{ id = "old", remove = true },
]"""
    lower = mod(
        "a", properties=TINY.replace("]", '{ id = "old", name = "O", type = "spotlight" }]')
    )
    assert list(stack(lower, mod(properties=text)).content.index) == ["go", "park", "last", "cell"]


def test_an_override_is_reported_with_both_places():
    loaded = stack(mod("a", properties=TINY, rules="[rules]\n\ngo_salary = 1"), salary("b", 2))
    assert [str(note) for note in loaded.overrides] == [
        "b/data/rules.toml:2: override: rules.go_salary: 2 replaces 1 of a/data/rules.toml:3"
    ]


def test_required_mods_come_first_and_once():
    shared = salary("shared", 1)
    left, right = salary("left", 2, 'requires = ["shared"]'), mod("right", 'requires = ["shared"]')
    loaded = stack(left, right, installed=[shared])
    assert ids(loaded) == ["base", "shared", "left", "right"]
    assert loaded.content.rules.go_salary == 2
    assert ids(stack(BASE, mod(head='requires = ["base"]'))) == ["base", "mine"]


def test_a_missing_requirement_is_named_and_brings_no_other_errors():
    [error] = errors(mod(head='requires = ["gone"]', properties='[[tile]]\nid = "theirs"'))
    assert str(error) == "mine/manifest.toml:5: requires: needs gone: no such mod is installed"


def test_requirements_may_not_go_in_a_circle():
    first, second = mod("a", 'requires = ["b"]'), mod("b", 'requires = ["a"]')
    [error] = errors(first, installed=[second])
    assert "a needs b needs a" in error.message


def test_a_chain_of_requirements_has_a_limit():
    chain = [mod(f"m{n}", f'requires = ["m{n + 1}"]') for n in range(40)]
    assert "limit of 32" in errors(chain[0], installed=chain)[0].message


def test_a_mod_for_another_game_is_refused():
    [error] = errors(mod(head='game = "cards"'))
    assert (error.key, error.message) == ("game", 'is for "cards", not "estates"')
