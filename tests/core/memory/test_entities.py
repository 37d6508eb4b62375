from core.memory import entities
from core.memory.secrets import likely_giveaways
from tests.core.memory.desk import fact

FOX = [{"name": "林越", "aliases": ["老狐狸", "他", "没出现的名字"]}]


def named(desk, text):
    with desk.reading() as book:
        return [entities.aliases_of(book, [one])[0].name for one in entities.named_in(book, text)]


def test_an_alias_is_the_same_person_from_the_chapter_that_reveals_it(desk):
    desk.write(1, fact("林越", "所在", "林越住在青石镇"))
    desk.write(3, fact("老狐狸", "所在", "他，林越，人称老狐狸，搬到了京城"), entities=FOX)
    assert desk.known(4) == ["他，林越，人称老狐狸，搬到了京城"]
    assert named(desk, "他和没出现的名字") == []
    assert "林越，又称：老狐狸" in desk.shown(4, "林越出场")
    assert "老狐狸" not in desk.shown(3, "林越出场")

    desk.write(2, text="人人都叫林越老狐狸。", entities=FOX)
    assert "林越，又称：老狐狸" in desk.shown(3, "林越出场")
    desk.write(2, text="人人都怕林越。")
    assert named(desk, "老狐狸") == []


def test_a_name_inside_a_longer_one_is_not_a_mention(lone_desk):
    lone_desk.write(1, *(fact(name, "age", f"{name} is thirty") for name in ("沈默", "沈默然", "Ann", "Anna")))
    assert named(lone_desk, "沈默然见到了Anna") == ["沈默然", "Anna"]
    assert named(lone_desk, "ANN's plan，沈默") == ["Ann", "沈默"]
    with lone_desk.reading() as book:
        assert likely_giveaways(book, "Ann is the tanner") == ["tanner"]


def test_merging_puts_two_lives_in_order_and_splitting_parts_them(desk):
    desk.write(1, fact("林越", "所在", "林越住在青石镇"))
    desk.write(2, fact("老狐狸", "所在", "老狐狸住在京城"))
    assert desk.write(3, text="林越就是老狐狸。", entities=FOX).namesakes == [("老狐狸", "林越")]
    with desk.editing() as changes:
        entities.merge(changes, *(entities.entity_called(changes.book, name) for name in ("老狐狸", "林越")))
    assert (desk.known(2), desk.known(3)) == (["林越住在青石镇"], ["老狐狸住在京城"])
    with desk.editing() as changes:
        entities.split(changes, entities.find_alias(changes.book, "老狐狸"))
    assert desk.known(3) == ["林越住在青石镇", "老狐狸住在京城"]
    assert desk.write(4, text="林越就是老狐狸。", entities=FOX).namesakes == []
