"""The rules of Estates in short, with a table's numbers. A rule that is off is left out."""

from collections.abc import Iterator, Mapping

import msgspec

from engine.estates import holdings, prices
from engine.estates.content import RuleValues
from engine.estates.manage import MAX_BOOSTS
from game.i18n import _, ngettext
from game.screens.learning.course import Chapter, Topic
from game.words.estates.terms import money, percent


def chapters(values: Mapping[str, int]) -> list[Chapter]:
    known = {key: values[key] for key in RuleValues.__struct_fields__ if key in values}
    rules = msgspec.structs.replace(RuleValues(), **known)
    return [
        Chapter(_("Winning"), list(_winning(rules))),
        Chapter(_("A turn"), list(_turn(rules))),
        Chapter(_("Your tiles"), list(_tiles(rules))),
        Chapter(_("Trouble"), list(_trouble(rules))),
    ]


def recap() -> list[Topic]:
    return [
        Topic("gavel", _("Bid"), _("Every free tile is auctioned, whoever lands on it.")),
        Topic("handshake", _("Trade"), _("Make offers of your own to complete a colour.")),
        Topic("hammer", _("Build"), _("A tower takes more houses than it did here.")),
        Topic("swords", _("Take over"), _("Rivals can take your tiles too, so watch their cards.")),
    ]


def _say(*sentences: object) -> str:
    """Join those that are there: a rule that is off gives 0 in place of its sentence."""
    return " ".join(each for each in sentences if isinstance(each, str))


def _winning(rules: RuleValues) -> Iterator[Topic]:
    target, groups = rules.win_victory_points, rules.win_full_groups
    goal = _say(
        target
        and ngettext("The first to {n} point wins.", "The first to {n} points wins.", target),
        groups and ngettext("{n} whole group wins.", "{n} whole groups win.", groups),
        _("The last player left in the game wins."),
        rules.time_up_on_points and _("If time runs out, points decide."),
    )
    yield Topic("trophy", _("The goal"), goal)
    if target or rules.round_limit:
        words = _(
            "A whole group is worth {group}, a tower {tower} and a utility {utility}.",
            group=holdings.GROUP_POINTS,
            tower=holdings.TOP_LEVEL_POINTS,
            utility=holdings.UTILITY_POINTS,
        )
        yield Topic("star", _("Points"), words)
    yield Topic("repeat", _("Rounds"), _rounds(rules))
    if target and rules.conglomerate_pool_factor:
        words = _("Towers are few. When the last is built, the player with most points wins.")
        yield Topic("building-2", _("The last tower"), words)
    dealt = rules.starting_tiles
    start = _say(
        _("Everyone starts with {cash}.", cash=money(rules.starting_balance)),
        dealt
        and ngettext(
            "Each is dealt {n} tile, and pays its price.",
            "Each is dealt {n} tiles, and pays their price.",
            dealt,
        ),
    )
    yield Topic("flag", _("The start"), start)


def _rounds(rules: RuleValues) -> str:
    length = _("A round ends when everyone has played a whole hand.")
    if rules.movement_dice:
        turns = rules.turns_per_round
        length = ngettext("A round is {n} turn each.", "A round is {n} turns each.", turns)
    points, limit = rules.win_victory_points and rules.round_bonus_points, rules.round_limit
    if rules.bonus_for_buildings:
        bonus = ngettext(
            "Then the most buildings earn {n} point.",
            "Then the most buildings earn {n} points.",
            points,
        )
    else:
        bonus = ngettext(
            "Then the most cash earns {n} point.", "Then the most cash earns {n} points.", points
        )
    return _say(length, points and bonus, limit and _("After round {n}, points decide.", n=limit))


def _turn(rules: RuleValues) -> Iterator[Topic]:
    if dice := rules.movement_dice:
        words = _say(
            ngettext("Roll {n} die and move that far.", "Roll {n} dice and move that far.", dice),
            dice > 1 and _("Doubles roll again, and the third in a row sends you to jail."),
        )
        yield Topic("dices", _("Moving"), words)
    else:
        words = _(
            "Play a card from {low} to {high} and move that far. Your hand is public, and comes "
            "back when it is empty.",
            low=rules.velocity_min,
            high=rules.velocity_max,
        )
        yield Topic("footprints", _("Moving"), words)
    words = _(
        "A free tile is auctioned. Everyone bids once, in secret, and the highest pays. Whoever "
        "landed must bid, wins ties and gets {share} back.",
        share=percent(prices.LANDER_REBATE_PCT),
    )
    yield Topic("gavel", _("Auctions"), words)
    words = _("On a rival’s tile you pay its rent. Bare tiles of a whole group charge double.")
    yield Topic("coins", _("Rent"), words)
    if rules.go_salary or rules.catch_up_grant:
        grant = rules.catch_up_grant
        words = _say(
            _("Passing or reaching Start pays {cash}.", cash=money(rules.go_salary)),
            grant and _("Add {cash} for each point that you trail the leader.", cash=money(grant)),
        )
        yield Topic("flag", _("Salary"), words)
    if rules.expropriation:
        words = _say(
            _(
                "Pay {share} of its price to take the rival’s tile that you stand on. They get "
                "up to its price, and its buildings come down.",
                share=percent(rules.expropriation),
            ),
            rules.auction_protection and _("Not in the turn of its auction."),
            rules.truce_rounds and _("Not before round {n}.", n=rules.truce_rounds + 1),
        )
        yield Topic("swords", _("Takeovers"), words)
    words = _("Offer cash and tiles at any time, except from a group that has buildings.")
    yield Topic("handshake", _("Trades"), words)


def _tiles(rules: RuleValues) -> Iterator[Topic]:
    most = rules.builds_per_turn
    words = _say(
        _(
            "Build evenly on a whole group. Level {n} is a tower. A building sells for half.",
            n=rules.max_houses_per_property,
        ),
        most and ngettext("At most {n} building a turn.", "At most {n} buildings a turn.", most),
        rules.subsidiary_pool_factor and _("The table shares a limited supply of houses."),
    )
    yield Topic("hammer", _("Building"), words)
    words = _("They take no buildings. Their rent rises with how many of them you own.")
    yield Topic("plug", _("Utilities"), words)
    if rules.rent_boost:
        words = _(
            "Pay {cost} of a tile’s price to add {gain} to its next rent, up to {n} times.",
            cost=percent(rules.rent_boost),
            gain=percent(rules.boost_step_pct),
            n=MAX_BOOSTS,
        )
        yield Topic("zap", _("Boosts"), words)
    words = _("Get half a tile’s price. It earns nothing until you repay that, plus a tenth.")
    yield Topic("landmark", _("Mortgages"), words)
    if rules.spotlight_rent_pct:
        turns = rules.spotlight_duration_turns
        words = _say(
            _(
                "Landing on Expo lights up a random tile, whose rent becomes {share} of the usual.",
                share=percent(100 + rules.spotlight_rent_pct),
            ),
            turns and ngettext("It lasts {n} turn.", "It lasts {n} turns.", turns),
        )
        yield Topic("sparkles", _("The spotlight"), words)


def _trouble(rules: RuleValues) -> Iterator[Topic]:
    if rules.movement_dice:
        words = ngettext(
            "Leave by rolling doubles, with a jail card, or for {fine}, due after {n} try.",
            "Leave by rolling doubles, with a jail card, or for {fine}, due after {n} tries.",
            rules.jail_tries,
            fine=money(rules.jail_fine),
        )
        yield Topic("lock", _("Jail"), words)
    else:
        words = _("You still collect rent. Leave with a jail card, a bribe or a Legal Route.")
        yield Topic("lock", _("Jail"), words)
        words = _("Your rivals vote in secret. If more than half accept, they share it and you go.")
        yield Topic("hand-coins", _("Bribes"), words)
        words = _("Publish the order of a whole hand. Your tiles earn nothing until it is played.")
        yield Topic("route", _("The Legal Route"), words)
    floor = rules.bankruptcy_threshold
    words = _say(
        _("If you cannot pay, your buildings are sold and your tiles mortgaged."),
        _("If that is not enough, you are out."),
        floor and _("You must have {cash} left.", cash=money(floor)),
    )
    yield Topic("trending-down", _("Debt"), words)
    words = _("Events change rents and prices, or tax everyone. The forecast shows what is coming.")
    yield Topic("chart-line", _("The market"), words)
