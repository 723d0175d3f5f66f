import pytest

from games.children.name_lists import read

PLAIN = ["Léa", "Jean-Baptiste", "Anne Marie"]


@pytest.mark.parametrize(
    "text",
    [
        "Léa\nJean-Baptiste\nAnne Marie",
        "\ufeff  Le\u0301a \r\n\r\nJean-Baptiste\rAnne\u00a0Marie\r\n",
        "Léa, Jean-Baptiste, Anne Marie",
        "Léa, Jean-Baptiste,\nAnne Marie,",
        "Léa\tJean-Baptiste\tAnne Marie\n",
        "1. Léa\n2) Jean-Baptiste\n- Anne Marie",
        "Prénom\nLéa\nJean-Baptiste\nAnne Marie",
        "Nom\tPrénom\tNé(e) le\nMartin\tLéa\t1/2/17\nRoy\tJean-Baptiste\t\nDa Silva\tAnne Marie\t3/4/2017",
        "Liste des CE2\n\nNom;Prénom\nMartin;Léa\nRoy;Jean-Baptiste\nDa Silva;Anne Marie",
        '1;"MARTIN";"Léa"\n2;"ROY";"Jean-Baptiste"\n3;"DA SILVA";"Anne Marie"',
        "MARTIN Léa\nROY Jean-Baptiste\nAnne Marie DA SILVA",
        "MARTIN, Léa\nROY, Jean-Baptiste\nDA SILVA, Anne Marie",
        "Nom,Prénom\nMar\ttin,Léa\nRoy;,Jean-Baptiste\nDa Silva,Anne Marie",
        "First name,Surname\nLéa,Martin\nJean-Baptiste,Roy\nAnne Marie,Da Silva",
    ],
)
def test_a_list_as_people_paste_it_gives_the_first_names(text):
    assert read(text).names == PLAIN


def test_a_shared_first_name_gets_an_initial_where_there_is_one():
    assert read("MARTIN\tLéa\nROY\tLéa\nROY\tTom").names == ["Léa M.", "Léa R.", "Tom"]
    assert read("Léa\nLéa\nLéa B.\nTOM\nZoé 🦊").names == ["Léa", "Léa", "Léa B.", "TOM", "Zoé 🦊"]


def test_another_column_can_be_chosen():
    text = "Martin\tLéa\t8\nRoy\tTom\t9"
    assert read(text) == (["Martin", "Roy"], [(1, "Léa")])
    assert read(text, 1) == (["Léa", "Tom"], [(0, "Martin")])
    assert read(text, 2) == read(text)


def test_one_row_of_a_spreadsheet_is_one_child():
    assert read("MARTIN\tLéa\t01/02/2017").names == ["Léa"]


def test_a_stray_quotation_mark_costs_no_name():
    assert read('"Léa\nTom\nZoé').names == ["Léa", "Tom", "Zoé"]


@pytest.mark.parametrize("text", ["", "\n\t\n", "Prénom", "1\n2"])
def test_a_list_without_names_gives_none(text):
    assert read(text).names == []


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Léa, Tom, JP, Max", ["Léa", "Tom", "JP", "Max"]),
        ("Léa, Tom\nMax, Zoé", ["Léa", "Tom", "Max", "Zoé"]),
        ("Name\tClass\nLEA\tCm1\nTOM\tCm1", ["LEA", "TOM"]),
        ("Nom Prénom\nDUPONT Léa", ["Léa"]),
        ("Léa\nChild\nZoé", ["Léa", "Child", "Zoé"]),
    ],
)
def test_no_name_is_lost_to_a_guess(text, names):
    assert read(text).names == names
